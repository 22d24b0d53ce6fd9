// Pendulums of many lengths, shaken at their pivots. The launches of a whole frame are recorded
// once and replayed as a graph, with a new force each time. Checks itself against the same steps on
// the host.
#include <math.h>

#include "sample.h"

enum { PENDULUMS = 1024, FRAMES = 100, STEPS_PER_FRAME = 20 };
static const double dt = 1e-3;

static const char kick_body[] = "speed[i] += dt * (force - (1 + i / 100.0) * sin(angle[i]));";
static const char drift_body[] = "angle[i] += dt * speed[i];";

static double force_in(int frame)
{
    return cos(0.1 * frame);
}

static double angle_on_the_host(int i)
{
    double angle = 0, speed = 0;
    for (int step = 0; step < FRAMES * STEPS_PER_FRAME; step++) {
        speed += dt * (force_in(step / STEPS_PER_FRAME) - (1 + i / 100.0) * sin(angle));
        angle += dt * speed;
    }
    return angle;
}

int main(void)
{
    jk_context *context = open_context();
    jk_vector *angle, *speed, *shown;
    jk_for *kick, *drift;
    check(jk_vector_create(context, "double", PENDULUMS, NULL, &angle));
    check(jk_vector_create(context, "double", PENDULUMS, NULL, &speed));
    check(jk_vector_create_pinned(context, "double", PENDULUMS, &shown));
    check(jk_for_create(context, "dt, force, angle, speed", "i", kick_body, &kick));
    check(jk_for_create(context, "dt, angle, speed", "i", drift_body, &drift));

    jk_graph *frame;
    check(jk_graph_begin(context, &frame));
    for (int step = 0; step < STEPS_PER_FRAME; step++) {
        check(jk_for_launch_n(kick, PENDULUMS, JK_ARGS(dt, 0.0, angle, speed)));
        check(jk_for_launch_n(drift, PENDULUMS, JK_ARGS(dt, angle, speed)));
    }
    check(jk_vector_copy_async(angle, shown, NULL));
    check(jk_graph_end(frame));

    jk_event *start, *end;
    double elapsed_ms;
    check(jk_event_create(context, &start));
    check(jk_event_create(context, &end));
    check(jk_event_record(start, NULL));
    for (int i = 0; i < FRAMES; i++) {
        check(jk_graph_set(frame, "force", JK_ARG(force_in(i))));
        check(jk_graph_launch(frame, NULL));
    }
    check(jk_event_record(end, NULL));
    check(jk_event_elapsed_ms(start, end, &elapsed_ms));
    printf("Replayed %zu steps %d times in %.1f ms\n", jk_graph_step_count(frame), FRAMES,
           elapsed_ms);

    bool right = true;
    const double *angles = jk_vector_address(shown);
    for (int i = 0; i < PENDULUMS; i++)
        right &= fabs(angles[i] - angle_on_the_host(i)) < 1e-9;

    jk_event_destroy(start);
    jk_event_destroy(end);
    jk_graph_destroy(frame);
    jk_for_destroy(kick);
    jk_for_destroy(drift);
    jk_vector_destroy(angle);
    jk_vector_destroy(speed);
    jk_vector_destroy(shown);
    jk_context_destroy(context);
    return verdict(right);
}
