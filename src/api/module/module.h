// What the files of modules share. module.c has their life, source.c and load.c make them, and the
// others look inside.
#pragma once

#include <jitkiln/module.h>

#include "api/routine/routine.h"
#include "compile/directory.h"

// A loaded binary and what it holds. A zeroed one is empty.
struct contents {
    struct image *image;
    struct directory directory;
};

void contents_free(struct contents *contents);

struct jk_module {
    atomic_size_t refs; // The user's, and one for each kernel.
    jk_context *context;
    char *name;
    struct contents contents;
    struct strings kernel_names;

    // What it was compiled from, for further instances. A loaded one has none of it.
    struct snapshot *snapshot;
    struct strings units;
    unsigned needs;
    struct hash identity;

    // Those of a context that have a final kernel form a stack.
    struct device_function final; // Zeroed if this one is not on it.
    bool is_released;
    jk_module *earlier;
};

// Starts a module, named by `options` or else `name`.
jk_status module_begin(jk_context *context, const jk_module_options *options, const char *name,
                       jk_module **module);

// Given the outcome of filling in its contents, initialises a module and hands it over, or frees
// it. `made` may be NULL after a failure.
jk_status module_end(jk_module *made, jk_status status, const jk_module_options *options,
                     jk_module **module);

void module_release(jk_module *module);

// ---- source.c ----

// Compiles the module's units with these instances. The caller frees `contents` whatever the
// outcome.
jk_status module_compile(const jk_module *module, const struct strings *instances,
                         struct contents *contents);

// Refuses what is not an instance of a template, and makes the spacing of the rest canonical.
jk_status module_clean_instance(const char *text, char **clean);

// ---- name.c ----

// The kernel or variable that a user means by `name`. With none, `*row` is NULL; with several, it
// is an error.
jk_status module_find(const struct directory *directory, enum row_kind kind, const char *name,
                      const struct row **row);

// The same among the module's own, where none is an error too.
jk_status module_need(const jk_module *module, enum row_kind kind, const char *name,
                      const struct row **row);

// Fails, listing what there is.
jk_status module_fail_unknown(const jk_module *module, enum row_kind kind, const char *name);

// A kernel as it is listed, or NULL if there is no memory.
char *module_kernel_name(const struct row *kernel);

// ---- kernel.c ----

void module_kernel_free(struct module_kernel *kernel);

// Checks a new variant's types against the kernel's parameters, and gives it its build.
jk_status module_kernel_fit(struct variant *variant);

// arg_open for a JK_KIND_VALUE, whose type the context may not know though the module does.
jk_status module_kernel_open_value(struct module_kernel *kernel, size_t position, const jk_arg *arg,
                                   struct object *object);

// The type of the first value that suited the parameter, as its caller wrote it, or NULL.
const char *module_kernel_spelling(const struct module_kernel *kernel, size_t position);

// ---- param.c ----

// `param` has the name of a parameter's type, or NULL if that is unknown, and its size, or 0.
jk_status module_param_accepts(jk_context *context, const struct type *param,
                               const struct type *argument);
