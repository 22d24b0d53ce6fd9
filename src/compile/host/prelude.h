// Chooses the parts of CUDA that a program gets on the CPU. Parsing all of them would take longer
// than compiling a small loop, so a part is left out if none of the program's names can be its.
#pragma once

#include "base/text.h"
#include "compile/compiler.h"

// Adds all that goes before the program to `source`, including the `directives` of the user's
// options.
void host_prelude_add(struct text *source, const struct compiler *compiler,
                      const struct program *program, const char *directives);
