// Modules: whole CUDA files, compiled from source or loaded ready-made, whose kernels and variables
// are looked up by name.
//
// A module is built once, by the call that makes it, from the context as it is then. Each has its
// own copy of its variables.
#include "../jitkiln.h"

#ifndef JITKILN_MODULE_H
#define JITKILN_MODULE_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct jk_module jk_module;

// ---- Making one ---------------------------------------------------------------------------------

typedef struct jk_module_options {
    const char *name; // For messages. Default: the file's name, or "module".
    // Instances of kernel templates to compile with the source: "scale<float, 4>".
    const char *const *instances;
    size_t instance_count;
    // Kernels with no parameters, each run on one thread. `init` has run when the module has been
    // made. `final` runs when it is released, but not before that of any module that the context
    // made later.
    const char *init;
    const char *final;
    uint64_t reserved[8];
} jk_module_options;

// Compile CUDA source, with the context's folders, headers, options, code and constants. A file's
// quoted includes are also sought beside it. `options` may be NULL, here and below.
JK_API jk_status jk_module_create(jk_context *context, const char *source,
                                  const jk_module_options *options, jk_module **module);
JK_API jk_status jk_module_create_file(jk_context *context, const char *path,
                                       const jk_module_options *options, jk_module **module);

// One translation unit. Set `text` or `path`.
typedef struct jk_source {
    const char *text;
    const char *path;
    const char *name; // Of a text, for messages. Default: "source 1" and so on.
    uint64_t reserved[4];
} jk_source;

// Compiles each source on its own and links them, optimising across them. Instances of templates
// are taken from the first.
JK_API jk_status jk_module_link(jk_context *context, const jk_source *sources, size_t count,
                                const jk_module_options *options, jk_module **module);

// Load PTX, a cubin or a fatbin, which the module copies. The CPU device refuses them.
JK_API jk_status jk_module_load(jk_context *context, const void *data, size_t bytes,
                                const jk_module_options *options, jk_module **module);
JK_API jk_status jk_module_load_file(jk_context *context, const char *path,
                                     const jk_module_options *options, jk_module **module);

// The module is released once its kernels have been destroyed too.
JK_API void jk_module_destroy(jk_module *module);

// The caller frees the text with jk_free.
JK_API jk_status jk_module_ptx(const jk_module *module, char **ptx);

// ---- Kernels ------------------------------------------------------------------------------------

// The kernel called `name`: "saxpy", "physics::step", "scale<float, 4>", an overload as it is
// listed, or a mangled name. The caller destroys it. An instance that the options did not name is
// compiled now, unless the module has variables, of which it would get a second copy.
//
// In its launches a vector stands for its address. The count and sizes of the arguments are
// checked, and their types too where the module tells them.
JK_API jk_status jk_module_kernel(jk_module *module, const char *name, jk_kernel **kernel);

// The type of a parameter of a module's kernel, as listed below: "float const*". It is valid while
// the kernel lives. NULL past the end, where the module does not tell, and for any other kernel.
JK_API const char *jk_kernel_param_type(const jk_kernel *kernel, size_t index);

// The kernels that the module was made with, in order of name: "saxpy(float, float*, int)". A name
// is valid while the module lives, and NULL past the end.
JK_API size_t jk_module_kernel_count(const jk_module *module);
JK_API const char *jk_module_kernel_name(const jk_module *module, size_t index);

// ---- Variables ----------------------------------------------------------------------------------

// The size of the __device__ or __constant__ variable called `name`: "gain", "physics::gravity".
JK_API jk_status jk_module_variable_bytes(jk_module *module, const char *name, size_t *bytes);

// Copy a whole variable, whose size must be `bytes`, after the module's launches so far on every
// stream. The copy is complete when they return.
JK_API jk_status jk_module_read(jk_module *module, const char *name, void *host, size_t bytes);
JK_API jk_status jk_module_write(jk_module *module, const char *name, const void *host,
                                 size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
