// Whether writing a vector could disturb another argument, looking through views on both sides.
#pragma once

#include "api/object/vector.h"

enum overlap {
    OVERLAP_NONE,
    OVERLAP_IN_STEP, // Element i of each is in the same place, and shares memory with no other.
    OVERLAP_ANY,
};

enum overlap overlap_of(const struct object *written, const struct object *other);

bool is_writable(const struct type *vector);
