#include "module.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"

static ARRAY_OF(jk_module *) modules;
static ARRAY_OF(jk_kernel *) kernels;

static void destroy_kept(void)
{
    for (size_t i = 0; i < modules.count; i++)
        jk_module_destroy(modules.items[i]);
    for (size_t i = 0; i < kernels.count; i++)
        jk_kernel_destroy(kernels.items[i]);
}

jk_module *keep_module(jk_module *module)
{
    if (!modules.count)
        atexit(destroy_kept);
    cr_assert(array_push(&modules, module));
    return module;
}

jk_module *new_module(const char *source, jk_module_options options)
{
    jk_module *module;
    assert_ok(jk_module_create(test_context(), source, &options, &module));
    return keep_module(module);
}

jk_module *new_module_from_file(const char *path)
{
    jk_module *module;
    assert_ok(jk_module_create_file(test_context(), path, NULL, &module));
    return keep_module(module);
}

jk_kernel *kernel_of(jk_module *module, const char *name)
{
    jk_kernel *kernel;
    assert_ok(jk_module_kernel(module, name, &kernel));
    cr_assert(array_push(&kernels, kernel));
    return kernel;
}

jk_status launch_threads(jk_kernel *kernel, int threads, const jk_arg *args, size_t count)
{
    return jk_kernel_launch(kernel, &(jk_launch){.grid = {.x = 1}, .block = {.x = threads}}, args,
                            count);
}

int result_of(jk_module *module, const char *name)
{
    jk_vector *out = new_vector("int", 1, NULL);
    assert_ok(launch_threads(kernel_of(module, name), 1, JK_ARGS(out)));
    return *(int *)read_all(out);
}

const char *listing_of(const jk_module *module)
{
    struct text names = {};
    for (size_t i = 0; i < jk_module_kernel_count(module); i++)
        text_format(&names, "%s; ", jk_module_kernel_name(module, i));
    char *kept = memcpy(test_memory(names.length + 1), text_string(&names), names.length);
    text_free(&names);
    return kept;
}
