// The main job, in what C and C++ have in common.
#include <stdio.h>

#include <jitkiln.h>

int main(void)
{
    float host[] = {1, 2, 3};
    jk_context *context;
    jk_vector *x, *y;
    jk_for *saxpy;
    if (jk_context_create(NULL, &context) || jk_vector_create(context, "float", 3, host, &x) ||
        jk_vector_create(context, "float", 3, host, &y) ||
        jk_for_create(context, "a, x, y", "i", "y[i] = a * x[i] + y[i];", &saxpy) ||
        jk_for_launch_n(saxpy, 3, JK_ARGS(2.0f, jk_arg_read_only(JK_ARG(x)), y)) ||
        jk_vector_read(y, 0, 3, host)) {
        fprintf(stderr, "%s\n", jk_last_error());
        return 1;
    }
    return host[0] == 3 && host[1] == 6 && host[2] == 9 ? 0 : 1;
}
