// Loop throughput, beside a device-to-device copy and the same body run one thread per element.
#include <string.h>

#include "support.h"

enum { MAX_BITS = 28, BLOCK_SIZES = 4 };

static const char params[] = "a, n, x, y, z, where, bins";

struct body {
    const char *name;
    const char *text;
    int moves; // Elements moved for each iteration, for bodies that are judged by bandwidth.
};

static const struct body streaming[] = {
    {"fill", "z[i] = a;", 1},
    {"copy", "z[i] = x[i];", 2},
    {"axpy", "z[i] = a * x[i] + y[i];", 3},
    {"branch", "if (x[i] > a) z[i] = x[i]; else z[i] = a + a;", 2},
    {"stencil", "if (i > 0 && i < n - 1) z[i] = x[i - 1] + x[i] + x[i + 1];", 2},
    {"clamped stencil", "z[i] = x[max(i - 1, 0)] + x[i] + x[min(i + 1, n - 1)];", 2},
};

static const struct body awkward[] = {
    {"gather", "z[i] = x[where[i] & (n - 1)];", 0},
    {"histogram", "atomicAdd(&bins[where[i] & 65535], 1);", 0},
    {"rare store", "if (where[i] % 64 == 0) z[i] = y[i];", 0},
    {"2-D stencil",
     "if (i >= 512 && i < n - 512) z[i] = x[i - 512] + x[i - 1] + x[i + 1] + x[i + 512];", 2},
    {"transpose", "z[i] = x[(i & 31) * (n / 32) + i / 32];", 0},
    {"transcendental", "z[i] = expf(-0.1f * x[i]) * 9 + logf(1.0f + y[i]) + sqrtf(x[i]);", 0},
    {"trigonometric", "z[i] = 5 + sinf(x[i]) + cosf(y[i]);", 0},
    {"short loop",
     "float sum = 0; for (int k = 0; k < (where[i] & 3); k++) sum += x[i]; z[i] = sum;", 0},
    {"divergent",
     "float re = 0, im = 0, c = (i & 1023) / 400.0f - 2, d = (i >> 10 & 1023) / 900.0f;"
     "int k = 0;"
     "for (; k < 64 && re * re + im * im < 4; k++) {"
     "    float t = fmaf(re, re, fmaf(-im, im, c)); im = fmaf(2 * re, im, d); re = t;"
     "}"
     "z[i] = k;",
     0},
    {"register-heavy",
     "unsigned r[48];\n"
     "#pragma unroll\n"
     "for (int k = 0; k < 48; k++) r[k] = where[i] * (k + 3);\n"
     "#pragma unroll\n"
     "for (int k = 0; k < 96; k++) r[k % 48] += r[(k + 17) % 48] * r[(k + 31) % 48];\n"
     "unsigned all = 0;\n"
     "#pragma unroll\n"
     "for (int k = 0; k < 48; k++) all ^= r[k];\n"
     "z[i] = all % 100;",
     0},
};

struct job {
    jk_context *context;
    const char *type;
    jk_vector *x, *y, *z, *expected, *where, *bins;
    jk_for *loop, *compare;
    jk_kernel *plain;
    jk_arg a;
    int64_t n;
    int block_size;
};

static void run_loop(void *argument)
{
    struct job *job = argument;
    OK(jk_for_launch_n(job->loop, job->n,
                       JK_ARGS(job->a, job->n, job->x, job->y, job->z, job->where, job->bins)));
}

static void run_plain(void *argument)
{
    struct job *job = argument;
    jk_launch launch = {.grid = {.x = (job->n - 1) / job->block_size + 1},
                        .block = {.x = job->block_size}};
    OK(jk_kernel_launch(
        job->plain, &launch,
        JK_ARGS(job->a, job->n, job->x, job->y, job->expected, job->where, job->bins)));
}

static void run_copy(void *argument)
{
    struct job *job = argument;
    CU(cuMemcpyDtoDAsync((CUdeviceptr)jk_vector_address(job->z),
                         (CUdeviceptr)jk_vector_address(job->x),
                         (size_t)job->n * jk_vector_element_bytes(job->x), NULL));
}

static void clear(jk_vector *vector)
{
    CU(cuMemsetD8Async((CUdeviceptr)jk_vector_address(vector), 0,
                       jk_vector_count(vector) * jk_vector_element_bytes(vector), NULL));
}

static void check(struct job *job, const char *name)
{
    int wrong;
    clear(job->bins);
    OK(jk_for_launch_n(job->compare, job->n, JK_ARGS(job->z, job->expected, job->bins)));
    OK(jk_vector_read(job->bins, 0, 1, &wrong));
    expect(!wrong, "%s on %s: %d elements differ", name, job->type, wrong);
}

static void time_size(struct job *job, const struct body *body, int bits)
{
    job->n = (int64_t)1 << bits;
    jk_arg args[] = {job->a,         JK_ARG(job->n),     JK_ARG(job->x),   JK_ARG(job->y),
                     JK_ARG(job->z), JK_ARG(job->where), JK_ARG(job->bins)};
    struct job plain[BLOCK_SIZES];
    struct contestant contestants[1 + BLOCK_SIZES] = {{run_loop, job}};
    size_t sizes = 0;
    for (; sizes < BLOCK_SIZES; sizes++) {
        plain[sizes] = *job;
        plain[sizes].block_size = 128 << sizes;
        jk_launch launch = {.block = {.x = plain[sizes].block_size}};
        if (jk_kernel_resident_blocks(job->plain, &launch, args, COUNT_OF(args), &(int){0}))
            break;
        contestants[1 + sizes] = (struct contestant){run_plain, &plain[sizes]};
    }
    double times[1 + BLOCK_SIZES];
    gpu_times_us(1 + sizes, contestants, times);
    double ours = times[0], with_largest = times[sizes], best = with_largest;
    for (size_t i = 1; i < sizes; i++)
        best = times[i] < best ? times[i] : best;
    check(job, body->name);

    figure(ours, "loop/%s/%s/%d/ours", body->name, job->type, bits);
    figure(best, "loop/%s/%s/%d/best plain", body->name, job->type, bits);
    if (body->moves && bits == MAX_BITS) {
        double bytes = (double)job->n * body->moves * (double)jk_vector_element_bytes(job->x);
        figure(bytes / ours / 1e3, "bandwidth/%s/%s", body->name, job->type);
        figure(with_largest, "loop/%s/%s/%d/plain", body->name, job->type, bits);
    }
}

static void time_body(struct job *job, const struct body *body)
{
    job->loop = new_loop(job->context, params, body->text);
    OK(jk_kernel_create(
        job->context, params,
        format("const int64_t i = JK_THREAD_INDEX; if (i >= n) return;\n%s", body->text),
        &job->plain));
    clear(job->z);
    clear(job->expected);
    for (int bits = 10; bits <= MAX_BITS; bits += bits < 14 ? 4 : bits >= 16 && bits < 22 ? 1 : 2)
        time_size(job, body, bits);
    jk_for_destroy(job->loop);
    jk_kernel_destroy(job->plain);
}

static void time_type(jk_context *context, const char *type, jk_arg a, bool with_awkward)
{
    size_t count = (size_t)1 << MAX_BITS;
    struct job job = {
        .context = context,
        .type = type,
        .a = a,
        .n = (int64_t)count,
        .x = new_vector(context, type, count),
        .y = new_vector(context, type, count),
        .z = new_vector(context, type, count),
        .expected = new_vector(context, type, count),
        .where = new_vector(context, "unsigned", count),
        .bins = new_vector(context, "int", 65536),
        .compare = new_loop(
            context, "z, expected, wrong",
            "if (!(fabsf((float)z[i] - (float)expected[i]) <= 1e-3f)) atomicAdd(&wrong[0], 1);")};
    run_body(context, "x, y, where",
             "uint64_t mixed = (i + 1) * 0x9e3779b97f4a7c15;"
             "mixed = (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9;"
             "where[i] = mixed >> 32; x[i] = int(mixed >> 20 & 7); y[i] = int(mixed >> 24 & 31);",
             job.n, JK_ARGS(job.x, job.y, job.where));
    if (strcmp(type, "float") == 0)
        figure(2.0 * (double)count * sizeof(float) / gpu_time_us(run_copy, &job) / 1e3,
               "bandwidth/device copy");

    for (size_t i = 0; i < COUNT_OF(streaming); i++)
        time_body(&job, &streaming[i]);
    for (size_t i = 0; with_awkward && i < COUNT_OF(awkward); i++)
        time_body(&job, &awkward[i]);

    jk_vector *vectors[] = {job.x, job.y, job.z, job.expected, job.where, job.bins};
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        jk_vector_destroy(vectors[i]);
    jk_for_destroy(job.compare);
}

int main(void)
{
    jk_context *context = open_gpu("");
    time_type(context, "uint8_t", jk_arg_uint8(3), true);
    time_type(context, "half", jk_arg_half(3), false);
    time_type(context, "float", jk_arg_float(3), true);
    time_type(context, "double", jk_arg_double(3), false);
    return 0;
}
