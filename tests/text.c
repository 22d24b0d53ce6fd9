#include "base/text.h"

#include <stdlib.h>

#include "support/scratch.h"

Test(text, formats_past_its_capacity)
{
    struct text text = {};
    text_add(&text, "[");
    text_format(&text, "%1000d]", 7);
    char *string;
    assert_ok(text_finish(&text, &string));
    cr_assert_eq(strlen(string), 1002);
    cr_assert_str_eq(string + 999, " 7]");
    free(string);
}

Test(text, first_failure_sticks)
{
    struct text text = {};
    cr_assert_null(text_extend(&text, SIZE_MAX));
    text_add(&text, "fits");
    char *string;
    assert_fails(text_finish(&text, &string), JK_ERROR_MEMORY, "out of host memory");
}
