// A module is compiled as several plain programs: each of its units, once or twice.
#pragma once

#include "base/text.h"
#include "compile/program.h"

// Makes the program for one unit of `whole`, followed by `generated`. The caller frees it whatever
// the outcome.
jk_status module_unit_create(const struct program *whole, size_t index,
                             const struct text *generated, struct program *unit);
void module_unit_free(struct program *unit);
