#include "source/input.h"

#include <stdlib.h>

#include "support/scratch.h"

Test(input, bad_parameter_lists_are_refused_by_name)
{
    const char *cases[][2] = {
        {"a, class", "\"class\" is a C++ keyword"},
        {"a, b, a", "\"a\" is used twice"},
        {"2x", "\"2x\" is not an identifier"},
        {"x)", "\"x)\" is not an identifier"},
        {"float x", "no types"},
        {"a,,b", "empty"},
        {"a,", "empty"},
        {"a,\xC2\xA0x", "non-breaking space"},
        {"x /* y */", "not an identifier"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct strings names = {};
        assert_fails(input_identifiers("parameter", cases[i][0], &names), JK_ERROR_ARGUMENT,
                     cases[i][1]);
        strings_free(&names);
    }
}

Test(input, too_many_parameters_are_refused)
{
    struct text list = {};
    struct strings names = {};
    for (int i = 0; i <= MAX_PARAMS; i++)
        text_format(&list, "%sp%d", i ? "," : "", i);
    assert_fails(input_identifiers("parameter", list.data, &names), JK_ERROR_LIMIT, "512");
    strings_free(&names);
    text_free(&list);
}

Test(input, type_names_are_respaced_and_cannot_break_out)
{
    const char *good[][2] = {{"  unsigned   char\r\n", "unsigned char"},
                             {"ns :: pair < int,float* >", "ns::pair<int, float *>"},
                             {"const char**", "const char **"}};
    char *clean;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_ok(input_type_name(good[i][0], &clean));
        cr_assert_str_eq(clean, good[i][1]);
        free(clean);
    }
    const char *bad[] = {"int; int x", "int>",   "a<int",  "int, float",  "int)",
                         "\"int\"",    "int /*", "// int", "x\n#define y"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_fails(input_type_name(bad[i], &clean), JK_ERROR_ARGUMENT, "not the name of a type");
}

Test(input, header_names_lose_their_brackets_and_cannot_break_out)
{
    char *clean;
    assert_ok(input_header_name(" <sub dir/é.h> ", &clean));
    cr_assert_str_eq(clean, "sub dir/é.h");
    free(clean);
    assert_fails(input_header_name("a.h\"\nint x;", &clean), JK_ERROR_ARGUMENT, "quote");
}

Test(input, source_gets_unix_line_ends_and_utf16_is_named)
{
    char *clean;
    assert_ok(input_source("\xEF\xBB\xBFone\r\ntwo\rthree\n", &clean));
    cr_assert_str_eq(clean, "one\ntwo\nthree\n");
    free(clean);
    assert_fails(input_source("\xFF\xFEx", &clean), JK_ERROR_ARGUMENT, "UTF-16");
}

Test(input, source_past_the_limit_is_refused)
{
    char *huge = calloc(MAX_SOURCE_BYTES + 2, 1), *clean;
    memset(huge, ' ', MAX_SOURCE_BYTES + 1);
    assert_fails(input_source(huge, &clean), JK_ERROR_LIMIT, "64 MiB");
    free(huge);
}

Test(input, braces_in_literals_and_comments_do_not_count)
{
    assert_ok(input_check_closed("text",
                                 "f(\"}\", '{', R\"x(\" } )\" )x\", 1'000); // }\\\n }\n/* { */"));
}
