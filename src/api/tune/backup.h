// Copies of the memory that a launch can change, to undo the trial launches of tuning.
#pragma once

#include "api/routine/image.h"

struct saved_span {
    void *address;
    size_t bytes;
    struct storage *original, *copy;
};

// Start one with its first two members set.
struct backup {
    struct device *device;
    struct device_stream *stream;
    ARRAY_OF(struct saved_span) spans;
};

// Fails, calling the object `name`, if it holds a pointer that can be written through.
jk_status backup_check(const struct type *type, const char *name);

// Save the writable vectors in an object, and in the constants that an image can read.
jk_status backup_add(struct backup *backup, const struct object *object);
jk_status backup_add_constants(struct backup *backup, const struct image *image);

// Queues the copies back.
jk_status backup_restore(const struct backup *backup);
void backup_free(struct backup *backup);
