// The two sorts. Each works in place on checked vectors.
#pragma once

#include "algorithms/job.h"

struct columns {
    const jk_vector *keys;
    const jk_vector *values; // May be NULL.
};

// Scratch of the same types and length.
struct columns scratch_like(struct job *job, struct columns columns);

enum { MAX_RADIX_VALUE_BYTES = 16 };

// For numbers in memory, with values in memory that are no larger than the above.
void radix_sort(struct job *job, struct columns data, bool descending);

void merge_sort(struct job *job, struct columns data, jk_arg less);
