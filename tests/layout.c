#include "support/fixture.h"

typedef struct body {
    char tag;
    double position[3];
    struct {
        short low, high;
    } range;
    float drift[2];
} body;

static const char body_code[] = "struct body { char tag; double position[3]; struct { short low, "
                                "high; } range; float2 drift; };";

static void check_body(jk_context *context)
{
    size_t bytes, alignment, offset;
    assert_ok(jk_add_code(context, body_code));
    assert_ok(jk_type_layout(context, "body", &bytes, &alignment));
    cr_assert(bytes == sizeof(body) && alignment == alignof(body));
    assert_ok(jk_type_offset(context, "body", "position[2]", &offset));
    cr_assert_eq(offset, 24);
    assert_ok(JK_CHECK_OFFSET(context, body, range.high));
    assert_fails(JK_CHECK_OFFSET(context, body, drift), JK_ERROR_ARGUMENT,
                 "offset 36 on the host, but at 40");
}

Test(layout, is_found_on_the_device)
{
    check_body(test_context());
    size_t offset;
    assert_fails(jk_type_offset(test_context(), "body", "mass", &offset), JK_ERROR_COMPILE,
                 "\"mass\" in the type \"body\"");
    assert_fails(jk_type_offset(test_context(), "body", "tag}; int x = {1", &offset),
                 JK_ERROR_ARGUMENT, "not the name of a member");
}

Test(layout, needs_no_device_and_is_cached)
{
    check_body(compile_only_context());
    check_body(compile_only_context());
    cr_assert_eq(stats_of(test_context()).compiles, 0);
}
