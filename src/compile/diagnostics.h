// Rewrites NVRTC's log so that it points at the user's text.
#pragma once

#include "base/text.h"
#include "compile/compiler.h"

// Adds the messages of `log`, which it cuts up, to `out`, with no final newline:
//
//     name:line:column: error: message
//       the source line
//           ^
//
// A message about generated text, or about no line, starts with just the program's name. One about
// a built-in or toolkit header starts with the user's line that led there, and is left out if it
// is a warning that no such line led to.
void diagnostics_rewrite(const struct compiler *compiler, const struct program *program, char *log,
                         struct text *out);
