// The files of builtin_headers/, which the build embeds.
#pragma once

#include "compile/program.h"

// Each list ends in a zeroed entry. A header's name is its path below the folder that is named
// here.
extern const struct header builtin_jitkiln_headers[]; // jitkiln/, with that prefix kept.
extern const struct header builtin_std_headers[];     // std/: stand-ins for the standard headers.
extern const struct header builtin_cpu_headers[];     // cpu/: CUDA, for the host compiler.

// Changes whenever any of them does.
extern const char builtin_digest[];
