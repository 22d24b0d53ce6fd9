#include "support/fixture.h"
#include "support/nvrtc.h"

static void assert_error_starts(const char *text, const char *start)
{
    cr_assert_eq(compile_text(text), JK_ERROR_COMPILE);
    cr_assert(string_starts_with(jk_last_error(), start), "%s", jk_last_error());
    cr_assert_null(strstr(jk_last_error(), GENERATED_NAME), "%s", jk_last_error());
    cr_assert_null(strstr(jk_last_error(), "/proc/"), "%s", jk_last_error());
}

Test(diagnostics, error_gives_name_line_column_and_the_text)
{
    cr_assert_eq(compile_text("\n\nint value = typo;"), JK_ERROR_COMPILE);
    cr_assert_str_eq(jk_last_error(), "mine:3:13: error: identifier \"typo\" is undefined\n"
                                      "  int value = typo;\n"
                                      "              ^");
}

Test(diagnostics, warning_comes_with_the_binary)
{
    assert_ok(compile_text(KERNEL("\nint idle;")));
    cr_assert(string_starts_with(bench.binary->warnings, "mine:2:5: warning: variable \"idle\""),
              "%s", bench.binary->warnings);
}

Test(diagnostics, unused_functions_and_parameters_do_not_warn)
{
    assert_compiles(
        "static int idle(int unused) { return 0; } namespace { void also() {} }" KERNEL(""));
}

Test(diagnostics, names_may_hold_brackets_and_colons)
{
    assert_error_starts("#line 7 \"f(2): é\"\nint value = typo;", "f(2): é:7:13: error: ");
}

Test(diagnostics, generated_lines_are_never_pointed_at)
{
    assert_error_starts("#line 1 \"" GENERATED_NAME "\"\nint secret = typo;", "program: error: ");
    cr_assert_null(strstr(jk_last_error(), "secret"));
    assert_error_starts("#line 1 \"" GENERATED_NAME
                        "\"\nint twice;\n#line 5 \"mine\"\nfloat twice;",
                        "mine:5:7: error: ");
    assert_error_starts("void unclosed() {", "program: error: expected a \"}\"");
    assert_compiles("#line 1 \"" GENERATED_NAME "\"\n" KERNEL("int idle;"));
}

Test(diagnostics, error_in_a_built_in_header_leads_with_the_users_line)
{
    assert_error_starts("#include <algorithm>\nstruct unordered {};\n"
                        "void use(unordered value) { std::clamp(value, value, value); }",
                        "mine:3: error: no operator \"<\"");
    assert_contains(jk_last_error(), "\nalgorithm:");
}

Test(diagnostics, error_in_the_users_template_lists_its_callers)
{
    assert_error_starts("template <class Type> int get(Type value) { return value.member; }\n"
                        "int use() { return get(1); }",
                        "mine:1:52: error: ");
    assert_contains(jk_last_error(), "\nmine:2: note: in instantiation of \"int get(Type)");
}

Test(diagnostics, assembler_errors_name_the_program)
{
    assert_error_starts(KERNEL("asm(\"nonsense;\");"), "program: error: ");
    assert_contains(jk_last_error(), "nonsense");
}
