// Long loops that nothing was tuned on: odd lengths, unaligned slices, mixed types and stencils.
#include <jitkiln/algorithms.h>

#include "support.h"

enum { LONG = 200000033 };

static jk_context *context;

static void expect_none(const char *name, const char *params, const char *is_wrong, int64_t begin,
                        int64_t end, const jk_arg *args, size_t count)
{
    size_t wrong;
    OK(jk_for_reduce(new_loop(context, params, is_wrong), begin, end, args, count,
                     jk_arg_operator(JK_PLUS), JK_ARG((size_t)0), &wrong, sizeof wrong));
    expect(!wrong, "%s: %zu elements are wrong", name, wrong);
}

struct stream_job {
    jk_for *loop;
    jk_vector *vectors[3];
};

static void run_stream(void *argument)
{
    struct stream_job *job = argument;
    OK(jk_for_launch_n(job->loop, LONG,
                       JK_ARGS(job->vectors[0], job->vectors[1], job->vectors[2])));
}

static void time_stream(const char *name, const char *const types[3], const size_t offsets[3])
{
    struct stream_job job = {.loop =
                                 new_loop(context, "x, y, z", "z[i] = float(x[i]) + float(y[i]);")};
    double bytes = 0;
    for (int i = 0; i < 3; i++) {
        job.vectors[i] =
            new_slice(new_vector(context, types[i], LONG + offsets[i]), offsets[i], LONG);
        run_body(context, "x", "x[i] = int(i % 97);", LONG, JK_ARGS(job.vectors[i]));
        bytes += (double)LONG * (double)jk_vector_element_bytes(job.vectors[i]);
    }
    figure(bytes / gpu_time_us(run_stream, &job) / 1e3, "width/bandwidth/%s", name);

    expect_none(name, "z", "return int(z[i]) != 2 * (i % 97);", 0, LONG, JK_ARGS(job.vectors[2]));
    for (int i = 0; i < 3; i++)
        jk_vector_destroy(job.vectors[i]);
}

// A stencil over a flat image of bytes whose width is an argument, checked against its plain shape.
struct stencil_job {
    jk_for *loop;
    jk_vector *x, *y;
    int width;
};

static void run_stencil(void *argument)
{
    struct stencil_job *job = argument;
    OK(jk_for_launch_n(job->loop, LONG, JK_ARGS(job->width, LONG, job->x, job->y)));
}

static void time_stencil(const char *name, int width, const char *body)
{
    struct stencil_job job = {new_loop(context, "w, n, x, y", body),
                              new_vector(context, "uint8_t", LONG),
                              new_vector(context, "uint8_t", LONG), width};
    jk_vector *expected = new_vector(context, "uint8_t", LONG);
    run_body(context, "x", "x[i] = i * i % 251;", LONG, JK_ARGS(job.x));
    run_body(context, "w, n, x, y", body, LONG, JK_ARGS(width, LONG, job.x, expected));
    figure(2.0 * LONG / gpu_time_us(run_stencil, &job) / 1e3, "bandwidth/2-D stencil/%s", name);

    expect_none(name, "y, z", "return y[i] != z[i];", 0, LONG, JK_ARGS(job.y, expected));
    jk_vector_destroy(job.x);
    jk_vector_destroy(job.y);
    jk_vector_destroy(expected);
}

struct array_job {
    jk_for *loop;
    jk_vector *in, *out;
    int64_t ends[2];
};

static void run_arrays(void *argument)
{
    struct array_job *job = argument;
    OK(jk_for_launch_nd(job->loop, NULL, 2, (int64_t[]){1, 1}, job->ends,
                        JK_ARGS(job->in, job->out)));
}

// A stencil with two indices, over the inside of an image.
static void time_arrays(const char *type)
{
    enum { ROWS = 17283, COLUMNS = 7680, COUNT = ROWS * COLUMNS };
    const int64_t extents[] = {ROWS, COLUMNS};
    struct array_job job = {.ends = {ROWS - 1, COLUMNS - 1}};
    jk_vector *x = new_vector(context, type, COUNT), *y = new_vector(context, type, COUNT);
    run_body(context, "x", "x[i] = int(i % 13);", COUNT, JK_ARGS(x));
    OK(jk_view_array(x, 2, extents, NULL, 0, JK_ORDER_C, &job.in));
    OK(jk_view_array(y, 2, extents, NULL, 0, JK_ORDER_C, &job.out));
    OK(jk_for_create(context, "a, b", "r, c",
                     "b(r, c) = a(r - 1, c) + a(r, c - 1) + a(r, c + 1) + a(r + 1, c);",
                     &job.loop));
    double bytes = 2.0 * COUNT * (double)jk_vector_element_bytes(x);
    figure(bytes / gpu_time_us(run_arrays, &job) / 1e3, "width/two indices/%s", type);

    expect_none(type, "y, w",
                "return i % w && (i + 1) % w && "
                "int(y[i]) != (i - w) % 13 + (i - 1) % 13 + (i + 1) % 13 + (i + w) % 13;",
                COLUMNS, COUNT - COLUMNS, JK_ARGS(y, (int)COLUMNS));
    jk_vector *vectors[] = {x, y, job.in, job.out};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        jk_vector_destroy(vectors[i]);
}

int main(void)
{
    context = open_gpu("");
    const size_t aligned[] = {0, 0, 0}, alike[] = {3, 3, 3}, unlike[] = {1, 2, 7};
    const char *const bytes[] = {"uint8_t", "uint8_t", "uint8_t"}, *const halves[] = {"bfloat16",
                                                                                      "bfloat16",
                                                                                      "bfloat16"};
    time_stream("bytes, off a boundary alike", bytes, alike);
    time_stream("bytes, off a boundary unlike", bytes, unlike);
    time_stream("bfloat16, off a boundary unlike", halves, unlike);
    time_stream("float, off a boundary unlike", (const char *[]){"float", "float", "float"},
                unlike);
    time_stream("bytes and half to half", (const char *[]){"uint8_t", "half", "half"}, aligned);
    time_stream("bytes and short to float", (const char *[]){"uint8_t", "short", "float"}, aligned);
    time_stream("double and float to bytes", (const char *[]){"double", "float", "uint8_t"},
                aligned);
    time_stencil(
        "bytes, 5 points, odd width", 4099,
        "if (i >= w && i < n - w) y[i] = (x[i - w] + x[i - 1] + x[i] + x[i + 1] + x[i + w]) / 5;");
    time_stencil("bytes, 3 rows, clamped", 1920,
                 "y[i] = (x[max(i - w, 0)] + 2 * x[i] + x[min(i + w, n - 1)]) / 4;");
    time_stencil("bytes, 9 points", 3840,
                 "if (i <= w || i >= n - w - 1) return; int sum = 0;"
                 "for (int down = -1; down <= 1; down++)"
                 "    for (int across = -1; across <= 1; across++) sum += x[i + down * w + across];"
                 "y[i] = sum / 9;");
    time_arrays("uint8_t");
    time_arrays("half");
    time_arrays("float");
    return 0;
}
