// A module's life, from its init kernel to its final one.
#include "api/module/module.h"

#include <stdlib.h>
#include <string.h>

#include "source/input.h"

void contents_free(struct contents *contents)
{
    image_release(contents->image);
    directory_free(&contents->directory);
}

static void module_free(jk_module *module)
{
    contents_free(&module->contents);
    strings_free(&module->kernel_names);
    strings_free(&module->units);
    snapshot_release(module->snapshot);
    free(module->name);
    context_release(module->context);
    free(module);
}

jk_status module_begin(jk_context *context, const jk_module_options *options, const char *name,
                       jk_module **module)
{
    static const uint64_t zeroes[COUNT_OF(options->reserved)];
    if (options && memcmp(options->reserved, zeroes, sizeof zeroes) != 0)
        return fail(JK_ERROR_ARGUMENT, "the options' reserved space is not zeroed; start from {0}");
    if (!(*module = malloc(sizeof **module)))
        return fail_memory();
    **module = (jk_module){.refs = 1, .context = context_retain(context)};
    return input_line("name", options && options->name ? options->name : name, &(*module)->name);
}

static jk_status list_kernels(jk_module *module)
{
    const struct directory *directory = &module->contents.directory;
    for (size_t i = 0; i < directory->rows.count; i++)
        if (directory->rows.items[i].kind == ROW_KERNEL &&
            !strings_take(&module->kernel_names, module_kernel_name(&directory->rows.items[i])))
            return fail_memory();
    return JK_OK;
}

// `role` is "init" or "final".
static jk_status find_hook(jk_module *module, const char *role, const char *name,
                           struct device_function *function)
{
    const struct row *row;
    jk_status status = module_need(module, ROW_KERNEL, name, &row);
    if (status != JK_OK)
        return status;

    struct device *device = module->context->device;
    struct device_module *loaded = module->contents.image->module;
    place_list places = {};
    if (device)
        status = device->modules->find_function(device, loaded, row->symbol, function);
    if (device && status == JK_OK)
        status = device->modules->measure_params(device, loaded, row->symbol, 1, &places);
    free(places.items);
    if (status == JK_OK && (places.count || (*row->params && strcmp(row->params, UNKNOWN_PARAMS))))
        return fail(JK_ERROR_ARGUMENT, "the %s kernel %s must have no parameters", role, name);
    return status;
}

static jk_status launch_hook(jk_module *module, const struct device_function *function,
                             struct device_stream *stream)
{
    struct device *device = module->context->device;
    struct image *image = module->contents.image;
    const struct geometry one_thread = {.grid = {1, 1, 1}, .block = {1, 1, 1}};
    jk_status status = image_enter(image, stream);
    if (status != JK_OK)
        return status;
    status = device->ops->launch_kernel(device, stream, function, &one_thread, (void *[1]){});
    return image_leave(image, stream, status, &(struct launch_names){.routine = module->name},
                       NULL);
}

// Runs it to its end after the work of the streams in `after`. It gets a stream of its own, which
// no graph can be capturing.
static jk_status run_hook(jk_module *module, const struct device_function *function,
                          const struct usage *after)
{
    struct device *device = module->context->device;
    struct device_stream *stream;
    jk_status status = device->ops->open_stream(device, false, NULL, &stream);
    if (status != JK_OK)
        return status;
    status = device->ops->join(device, stream, after);
    if (status == JK_OK)
        status = launch_hook(module, function, stream);
    if (status == JK_OK)
        status = device->ops->wait(device, stream);
    device->ops->close_stream(device, stream);
    return status;
}

static jk_status run_init(jk_module *module, const char *name)
{
    struct device_function init;
    jk_status status = find_hook(module, "init", name, &init);
    if (status != JK_OK || !module->context->device)
        return status;
    status = run_hook(module, &init, &(struct usage){.streams = UINT64_MAX});
    return status == JK_OK ? JK_OK : fail(status, "the init kernel failed: %s", jk_last_error());
}

static jk_status initialise(jk_module *module, const jk_module_options *options)
{
    jk_status status = JK_OK;
    if (options->final)
        status = find_hook(module, "final", options->final, &module->final);
    if (status == JK_OK && options->init)
        status = run_init(module, options->init);
    if (status != JK_OK || !module->final.handle)
        return status;

    jk_context *context = module->context;
    pthread_mutex_lock(&context->finals_lock);
    module->earlier = context->latest_final;
    context->latest_final = module;
    pthread_mutex_unlock(&context->finals_lock);
    return JK_OK;
}

jk_status module_end(jk_module *made, jk_status status, const jk_module_options *options,
                     jk_module **module)
{
    if (status == JK_OK)
        status = list_kernels(made);
    if (status == JK_OK && options)
        status = initialise(made, options);
    if (status == JK_OK)
        *module = made;
    else if (made)
        module_free(made);
    return status;
}

// Finalises the released modules at the top of the stack. The caller holds its lock.
static void unwind(jk_context *context)
{
    for (jk_module *top; (top = context->latest_final) && top->is_released; module_free(top)) {
        context->latest_final = top->earlier;
        if (run_hook(top, &top->final, &top->contents.image->usage) != JK_OK)
            log_write(&context->log, JK_LOG_WARNING, "%s: the final kernel failed: %s", top->name,
                      jk_last_error());
    }
}

void module_release(jk_module *module)
{
    if (!refs_drop(&module->refs))
        return;
    if (!module->final.handle) {
        module_free(module);
        return;
    }

    char *callers_error = error_take();
    jk_context *context = context_retain(module->context); // It owns the lock.
    pthread_mutex_lock(&context->finals_lock);
    module->is_released = true;
    unwind(context);
    pthread_mutex_unlock(&context->finals_lock);
    context_release(context);
    error_restore(callers_error);
}

void jk_module_destroy(jk_module *module)
{
    if (module)
        module_release(module);
}

jk_status jk_module_ptx(const jk_module *module, char **ptx)
{
    REQUIRE_OUTPUT(ptx);
    REQUIRE(module);
    return finish(image_ptx(module->contents.image, ptx));
}

size_t jk_module_kernel_count(const jk_module *module)
{
    return module ? module->kernel_names.count : 0;
}

const char *jk_module_kernel_name(const jk_module *module, size_t index)
{
    return index < jk_module_kernel_count(module) ? module->kernel_names.items[index] : NULL;
}
