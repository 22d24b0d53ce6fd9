// What a module's binary holds, under the names that a user knows. It is text, so that it travels
// with the binary through the cache and bundles: one row a line, with a tab between fields.
#pragma once

#include "base/array.h"
#include "base/text.h"

#define UNKNOWN_PARAMS "?"

enum row_kind {
    ROW_KERNEL = 'k',
    ROW_ALIAS = 'a', // Another name for the kernel that has the same symbol.
    ROW_VARIABLE = 'v',
};

struct row {
    enum row_kind kind;
    const char *name;   // "physics::scale<float, 4>"
    const char *symbol; // What the device finds it by.
    const char *params; // A kernel's "float*, int", or UNKNOWN_PARAMS.
};

void directory_add(struct text *directory, struct row row);

// Adds a row for the variable, unless it is the compiler's or a library's own.
jk_status directory_add_variable(struct text *directory, const char *symbol);

// A directory that has been read, in order of name. A zeroed one is empty.
struct directory {
    char *text;
    ARRAY_OF(struct row) rows;
};

// The caller frees `directory` whatever the outcome.
jk_status directory_read(const char *text, struct directory *directory);
void directory_free(struct directory *directory);

// What a symbol is called in C++. Unnamed namespaces are left out, as source leaves them out.
struct demangled {
    char *name;         // The symbol itself if it is not mangled. The caller frees it.
    const char *params; // Freed with `name`. UNKNOWN_PARAMS unless it is a mangled function's.
};

jk_status demangle(const char *symbol, struct demangled *demangled);

// A symbol does not show the parameters of an extern "C" kernel, nor resolve a template's. That of
// an instance of this, for the kernel's type, does.
#define SIGNATURE_TEMPLATE "template <int, class> __global__ void jk_signature() {}\n"
#define SIGNATURE_PREFIX "_Z12jk_signatureILi"

// demangle, for such an instance: `params` are those of the kernel.
jk_status demangle_signature(const char *symbol, struct demangled *demangled);
