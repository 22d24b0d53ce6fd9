// Bodies under gravity, as a vector of structs that C and the device share. Equal masses on a ring
// have an exact orbit, which is the check.
#include <math.h>

#include "sample.h"

// One definition, compiled here and handed to the device as text.
#define SHARED(...)                                                                                \
    __VA_ARGS__                                                                                    \
    static const char shared_code[] = #__VA_ARGS__;

SHARED(typedef struct body {
    double x, y;
    double speed_x, speed_y;
    float mass;
} body;)

enum { BODIES = 64, STEPS = 200 };
static const double step = 1e-4;

static const char kick_body[] =
    "body &own = bodies[i];\n"
    "for (int64_t j = 0; j < bodies.size(); j++) {\n"
    "    double dx = bodies[j].x - own.x, dy = bodies[j].y - own.y;\n"
    "    double pull = j == i ? 0 : dt * bodies[j].mass * pow(dx * dx + dy * dy, -1.5);\n"
    "    own.speed_x += pull * dx;\n"
    "    own.speed_y += pull * dy;\n"
    "}";

static const char drift_body[] = "bodies[i].x += dt * bodies[i].speed_x;\n"
                                 "bodies[i].y += dt * bodies[i].speed_y;";

int main(void)
{
    double pull = 0;
    for (int k = 1; k < BODIES; k++)
        pull += 1 / (4 * sin(M_PI * k / BODIES));
    double speed = sqrt(pull);
    body host[BODIES];
    for (int k = 0; k < BODIES; k++) {
        double angle = 2 * M_PI * k / BODIES;
        host[k] = (body){cos(angle), sin(angle), -speed * sin(angle), speed * cos(angle), 1};
    }

    jk_context *context = open_context();
    jk_vector *bodies;
    jk_for *kick, *drift;
    check(jk_add_code(context, shared_code));
    check(JK_CHECK_OFFSET(context, body, mass));
    check(jk_vector_create(context, "body", BODIES, host, &bodies));
    check(jk_for_create(context, "dt, bodies", "i", kick_body, &kick));
    check(jk_for_create(context, "dt, bodies", "i", drift_body, &drift));

    for (int i = 0; i < STEPS; i++) {
        check(jk_for_launch_n(drift, BODIES, JK_ARGS(step / 2, bodies)));
        check(jk_for_launch_n(kick, BODIES, JK_ARGS(step, bodies)));
        check(jk_for_launch_n(drift, BODIES, JK_ARGS(step / 2, bodies)));
    }
    check(jk_vector_read(bodies, 0, BODIES, host));

    double worst = 0;
    for (int k = 0; k < BODIES; k++) {
        double angle = 2 * M_PI * k / BODIES + speed * step * STEPS;
        double miss = hypot(host[k].x - cos(angle), host[k].y - sin(angle));
        worst = miss <= worst ? worst : miss;
    }
    printf("After %d steps the bodies are within %.1e of their orbit\n", STEPS, worst);

    jk_vector_destroy(bodies);
    jk_for_destroy(kick);
    jk_for_destroy(drift);
    jk_context_destroy(context);
    return verdict(worst < 1e-6);
}
