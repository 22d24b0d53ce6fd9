// Plots an expression in x and y, each from -1 to 1: blue where it is negative, red where positive.
//
//     plot ['sin(9 * x) * y' [PICTURE.ppm]]
#include "sample.h"

enum { SIDE = 513 };

static const char draw_body[] =
    "float value = f(2.0f * column / (side - 1) - 1, 1 - 2.0f * row / (side - 1));\n"
    "float pale = 255 * (1 - __saturatef(fabsf(value)));\n"
    "picture(row, column) = value < 0 ? make_uchar3(pale, pale, 255) : make_uchar3(255, pale, "
    "pale);";

int main(int argc, char **argv)
{
    char *body;
    if (asprintf(&body, "return %s;",
                 argc > 1 ? argv[1] : "cos(12 * hypot(x, y)) * exp(-x * x - y * y)") < 0)
        return EXIT_FAILURE;

    jk_context *context = open_context();
    const int64_t extents[] = {SIDE, SIDE};
    jk_vector *pixels, *picture;
    jk_object *f;
    jk_for *draw;
    check(jk_functor_create(context, "float", "x, y", body, NULL, NULL, 0, &f));
    check(jk_vector_create(context, "uchar3", (size_t)SIDE * SIDE, NULL, &pixels));
    check(jk_view_array(pixels, 2, extents, NULL, 0, JK_ORDER_C, &picture));
    check(jk_for_create(context, "f, side, picture", "row, column", draw_body, &draw));
    check(jk_for_launch_nd(draw, NULL, 2, NULL, extents, JK_ARGS(f, (int)SIDE, picture)));
    write_picture(argc > 2 ? argv[2] : "plot.ppm", pixels, SIDE, SIDE);

    // The default expression is 1 in the middle.
    unsigned char middle[3];
    check(jk_vector_read(pixels, SIDE * SIDE / 2, 1, middle));

    free(body);
    jk_for_destroy(draw);
    jk_object_destroy(f);
    jk_vector_destroy(picture);
    jk_vector_destroy(pixels);
    jk_context_destroy(context);
    return argc > 1 ? EXIT_SUCCESS : verdict(middle[0] == 255 && middle[2] == 0);
}
