// What the samples share.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include <jitkiln.h>

static inline void check(jk_status status)
{
    if (status != JK_OK) {
        fprintf(stderr, "%s\n", jk_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline void *allocate(size_t count, size_t bytes)
{
    void *memory = calloc(count, bytes);
    if (!memory) {
        perror("calloc");
        exit(EXIT_FAILURE);
    }
    return memory;
}

// On the GPU if there is one, unless JITKILN_DEVICE says otherwise.
static inline jk_context *open_context(void)
{
    jk_context *context;
    jk_device_info device;
    check(jk_context_create(&(jk_options){.device = getenv("JITKILN_DEVICE") ? NULL : "auto"},
                            &context));
    check(jk_context_device(context, &device));
    printf("Running on %s (%s)\n", device.name, device.architecture);
    return context;
}

// Writes a vector of uchar3 as a PPM picture.
static inline void write_picture(const char *path, const jk_vector *pixels, int width, int height)
{
    size_t count = jk_vector_count(pixels);
    void *host = allocate(count, 3);
    check(jk_vector_read(pixels, 0, count, host));
    FILE *file = fopen(path, "wb");
    if (!file || fprintf(file, "P6 %d %d 255\n", width, height) < 0 ||
        fwrite(host, 3, count, file) != count || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    free(host);
    printf("Wrote %s\n", path);
}

static inline int verdict(bool right)
{
    puts(right ? "The results are right." : "The results are WRONG.");
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
