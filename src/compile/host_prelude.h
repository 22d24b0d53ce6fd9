// Chooses the parts of CUDA that a program gets on the CPU. Parsing all of them would take longer
// than compiling a small loop, so a part is left out if none of the program's names can be its.
#pragma once

#include "base/text.h"
#include "compile/compiler.h"

// Adds #include lines to `source`. `directives` is what the user's options put before the program.
void host_prelude_add(struct text *source, const struct compiler *compiler,
                      const struct program *program, const char *directives);
