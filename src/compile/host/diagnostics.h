// Rewrites what g++ or clang++ printed so that it points only at the user's text.
#pragma once

#include "base/text.h"
#include "compile/compiler.h"

// Adds the diagnostics in `output`, which it cuts up, to `shown`, in the form that diagnostics.h
// describes. Returns whether one is an error.
bool host_diagnostics_add(struct text *shown, char *output, const struct compiler *compiler,
                          const struct program *program);
