// Puts what either compiler says into the user's terms.
#pragma once

#include "source/type.h"

// Adds `diagnostics` to `out` without the names and text that the library generated, and with a
// note after the first error if that is a common mistake. `own` is the program's own text.
void explain_diagnostics(const char *own, const char *diagnostics, struct text *out);

// type_describe, with names as explain_diagnostics gives them.
void explain_type(const struct type *type, struct text *out);

// Turns the last error, the diagnostics from asking for the layout of `name`, into a message.
void explain_layout_error(const char *name);
