// What the C workloads share. run.py says what a workload prints.
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <jitkiln.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline void expect(bool holds, const char *message)
{
    if (!holds) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

static inline void check(jk_status status)
{
    expect(status == JK_OK, jk_last_error());
}

static inline void *allocate(size_t count, size_t element_bytes)
{
    void *memory = calloc(count, element_bytes);
    expect(memory != NULL, "Out of memory");
    return memory;
}

static inline double now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

// The number in $WORKLOAD_SIZE, or else `usual`.
static inline int64_t workload_size(int64_t usual)
{
    const char *text = getenv("WORKLOAD_SIZE");
    if (!text)
        return usual;
    char *end;
    int64_t size = strtoll(text, &end, 10);
    expect(*end == '\0' && size > 0 && size <= INT32_MAX, "WORKLOAD_SIZE is not a count");
    return size;
}

static inline jk_vector *new_vector(jk_context *context, const char *type, size_t count,
                                    const void *host)
{
    jk_vector *vector;
    check(jk_vector_create(context, type, count, host, &vector));
    return vector;
}

// The caller frees the copy.
static inline void *read_all(const jk_vector *vector)
{
    void *host = allocate(jk_vector_count(vector), jk_vector_element_bytes(vector));
    check(jk_vector_read(vector, 0, jk_vector_count(vector), host));
    return host;
}

// A context whose driver has finished starting, and which has compiled nothing.
static inline jk_context *start_device(void)
{
    jk_context *context;
    check(jk_context_create(NULL, &context));
    jk_vector_destroy(new_vector(context, "uint8_t", 1, NULL));
    check(jk_wait(context));
    return context;
}

static inline void report_times(const jk_context *context, double first_us, double steady_us)
{
    jk_stats stats;
    check(jk_context_stats(context, &stats));
    printf("first\t%.1f\nsteady\t%.1f\n", first_us, steady_us);
    printf("compiles\t%llu\n", (unsigned long long)stats.compiles);
}

#endif
