// One loop, written once, run on two types.
#include "sample.h"

enum { N = 1 << 22 };

int main(void)
{
    jk_context *context = open_context();
    jk_for *saxpy;
    check(jk_for_create(context, "a, x, y", "i", "y[i] = a * x[i] + y[i];", &saxpy));

    float *floats = allocate(N, sizeof *floats);
    int64_t *integers = allocate(N, sizeof *integers);
    for (int i = 0; i < N; i++) {
        floats[i] = (float)i;
        integers[i] = i;
    }

    jk_vector *x, *y, *wide;
    check(jk_vector_create(context, "float", N, floats, &x));
    check(jk_vector_create(context, "float", N, floats, &y));
    check(jk_vector_create(context, "int64_t", N, integers, &wide));
    check(jk_for_launch_n(saxpy, N, JK_ARGS(2.0f, x, y)));
    check(jk_for_launch_n(saxpy, N, JK_ARGS(999999, wide, wide)));
    check(jk_vector_read(y, 0, N, floats));
    check(jk_vector_read(wide, 0, N, integers));

    bool right = true;
    for (int i = 0; i < N; i++)
        right &= floats[i] == 3.0f * (float)i && integers[i] == 1000000LL * i;
    printf("y[7] is %g as float and %lld as int64_t\n", floats[7], (long long)integers[7]);

    jk_stats stats;
    check(jk_context_stats(context, &stats));
    printf("%d compiled, %d from the disk cache\n", (int)stats.compiles, (int)stats.disk_hits);

    free(floats);
    free(integers);
    jk_vector_destroy(x);
    jk_vector_destroy(y);
    jk_vector_destroy(wide);
    jk_for_destroy(saxpy);
    jk_context_destroy(context);
    return verdict(right);
}
