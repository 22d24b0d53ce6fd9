// Reference counts. A new object starts its count at 1.
#pragma once

#include <stdatomic.h>

static inline void refs_add(atomic_size_t *refs)
{
    atomic_fetch_add_explicit(refs, 1, memory_order_relaxed);
}

// True for the caller that dropped the last reference.
static inline bool refs_drop(atomic_size_t *refs)
{
    return atomic_fetch_sub_explicit(refs, 1, memory_order_acq_rel) == 1;
}
