#pragma once

#include "source/type.h"

// The distance between the rows of an array of rank 2, if this leaf is the layout of one; else 0.
uint64_t array_pitch(const struct type *leaf, const void *bytes);
