// Heat spreading over a plate whose edges are held at zero. Uses a header, a code block and a
// constant, checks itself against the exact solution, and draws the result.
//
//     heat [PICTURE.ppm]
#include <math.h>

#include "sample.h"

enum { SIDE = 256, CELLS = SIDE * SIDE, STEPS = 500 };
static const double rate = 0.2;

static const char plate_header[] =
    "struct cell { int x, y; };\n"
    "inline cell cell_at(int64_t i) { return {int(i % side), int(i / side)}; }\n"
    "inline bool on_edge(cell c) { return min(c.x, c.y) == 0 || max(c.x, c.y) == side - 1; }\n";

static const char colour_code[] =
    "uchar3 colour(float heat) {\n"
    "    auto ramp = [=](int from) { return 255 * __saturatef(3 * heat - from); };\n"
    "    return make_uchar3(ramp(0), ramp(1), ramp(2));\n"
    "}\n";

static const char step_body[] = "if (on_edge(cell_at(i))) return;\n"
                                "next[i] = now[i] + rate * (now[i - 1] + now[i + 1] + now[i - "
                                "side] + now[i + side] - 4 * now[i]);";

// A standing wave keeps its form, and fades by a fixed factor at each step.
static double wave(int across, int down, int i, int steps)
{
    double angle_x = M_PI * across / (SIDE - 1), angle_y = M_PI * down / (SIDE - 1);
    double fade = 1 - 2 * rate * (2 - cos(angle_x) - cos(angle_y));
    int x = i % SIDE, y = i / SIDE;
    return pow(fade, steps) * sin(angle_x * x) * sin(angle_y * y);
}

static double exact(int i, int steps)
{
    return 0.7 * wave(1, 1, i, steps) + 0.5 * wave(7, 5, i, steps);
}

int main(int argc, char **argv)
{
    jk_context *context = open_context();
    check(jk_set_constant(context, "side", JK_ARG((int)SIDE)));
    check(jk_set_constant(context, "rate", JK_ARG(rate)));
    check(jk_add_header(context, "plate.h", plate_header));
    check(jk_add_include(context, "plate.h"));
    check(jk_add_code(context, colour_code));

    double *host = allocate(CELLS, sizeof *host);
    for (int i = 0; i < CELLS; i++)
        host[i] = exact(i, 0);

    jk_vector *plates[2], *pixels;
    jk_for *step, *draw;
    check(jk_vector_create(context, "double", CELLS, host, &plates[0]));
    check(jk_vector_create(context, "double", CELLS, NULL, &plates[1]));
    check(jk_vector_create(context, "uchar3", CELLS, NULL, &pixels));
    check(jk_for_create(context, "now, next", "i", step_body, &step));
    check(jk_for_create(context, "plate, pixels", "i", "pixels[i] = colour(plate[i]);", &draw));

    for (int i = 0; i < STEPS; i++)
        check(jk_for_launch_n(step, CELLS, JK_ARGS(plates[i % 2], plates[1 - i % 2])));
    check(jk_for_launch_n(draw, CELLS, JK_ARGS(plates[STEPS % 2], pixels)));
    write_picture(argc > 1 ? argv[1] : "heat.ppm", pixels, SIDE, SIDE);

    bool right = true;
    check(jk_vector_read(plates[STEPS % 2], 0, CELLS, host));
    for (int i = 0; i < CELLS; i++)
        right &= fabs(host[i] - exact(i, STEPS)) < 1e-12;

    free(host);
    jk_vector_destroy(plates[0]);
    jk_vector_destroy(plates[1]);
    jk_vector_destroy(pixels);
    jk_for_destroy(step);
    jk_for_destroy(draw);
    jk_context_destroy(context);
    return verdict(right);
}
