// Times a language's launches beside the same ones from C, in one process, and counts calls to the
// allocator. Linked into a program, or preloaded, it takes the place of glibc's malloc.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <jitkiln.h>

// A batch is short enough for the GPU's queue never to fill.
enum { ROUNDS = 500, BATCH = 200 };

// Launches the loop "a, x, y" `count` times with an `a` of 2, over one element.
// At first x is 1 and y is 0.
typedef void launcher(int count, jk_for *loop, jk_vector *x, jk_vector *y);

// Those of the calling thread so far.
JK_API long allocation_count(void);
JK_API void measure(const char *language, launcher *launch, jk_context *context, jk_for *loop,
                    jk_vector *x, jk_vector *y);

void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t bytes);
void *__libc_realloc(void *memory, size_t bytes);

// Any other model of thread-local storage may itself call malloc.
static thread_local long allocations [[gnu::tls_model("initial-exec")]];

JK_API void *malloc(size_t size)
{
    allocations++;
    return __libc_malloc(size);
}

JK_API void *calloc(size_t nmemb, size_t size)
{
    allocations++;
    return __libc_calloc(nmemb, size);
}

JK_API void *realloc(void *ptr, size_t size)
{
    allocations++;
    return __libc_realloc(ptr, size);
}

long allocation_count(void)
{
    return allocations;
}

static void check(jk_status status)
{
    if (status != JK_OK) {
        fprintf(stderr, "%s\n", jk_last_error());
        exit(EXIT_FAILURE);
    }
}

static void launch_from_c(int count, jk_for *loop, jk_vector *x, jk_vector *y)
{
    for (int i = 0; i < count; i++)
        check(jk_for_launch_n(loop, 1, JK_ARGS(2.0f, x, y)));
}

static double now_us(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

void measure(const char *language, launcher *launch, jk_context *context, jk_for *loop,
             jk_vector *x, jk_vector *y)
{
    struct side {
        const char *suffix;
        launcher *launch;
        double least_us;
        long allocations;
    } sides[] = {{"", launch, INFINITY, 0}, {" (C beside it)", launch_from_c, INFINITY, 0}};

    launch(1, loop, x, y); // It compiles.
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        struct side *side = &sides[turn % 2];
        check(jk_wait(context));
        long allocations_before = allocations;
        double start_us = now_us();
        side->launch(BATCH, loop, x, y);
        side->least_us = fmin(side->least_us, (now_us() - start_us) / BATCH);
        side->allocations += allocations - allocations_before;
    }

    float total;
    check(jk_vector_read(y, 0, 1, &total));
    if (total != 2.0f * (1 + 2 * ROUNDS * BATCH)) {
        fprintf(stderr, "%s: the result is wrong\n", language);
        exit(EXIT_FAILURE);
    }
    for (const struct side *side = sides; side < sides + 2; side++) {
        printf("languages/%s launch%s\t%.3f\n", language, side->suffix, side->least_us);
        printf("languages/%s allocations per launch%s\t%g\n", language, side->suffix,
               (double)side->allocations / (ROUNDS * BATCH));
    }
    fflush(stdout);
}
