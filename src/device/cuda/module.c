// Loaded binaries, with their functions and variables.
#include "device/cuda/gpu.h"

#include <stdlib.h>
#include <string.h>

struct device_module {
    CUmodule handle;
    struct strings captured_values; // What the caller's graphs copy from on each replay.
};

static bool is_bad_binary(CUresult result)
{
    return result == DRIVER_INVALID_IMAGE || result == DRIVER_NO_BINARY_FOR_GPU ||
           result == DRIVER_INVALID_PTX || result == DRIVER_INVALID_SOURCE;
}

static jk_status load(const struct driver *driver, const struct binary *binary, CUmodule *handle)
{
    // A cubin is for one family of GPUs. For a newer one, the driver compiles the PTX.
    CUresult result = driver->cuModuleLoadData(handle, binary->code);
    if (result == DRIVER_NO_BINARY_FOR_GPU && *binary->ptx)
        result = driver->cuModuleLoadData(handle, binary->ptx);

    if (result == DRIVER_PTX_TOO_NEW)
        return fail(JK_ERROR_UNAVAILABLE,
                    "the program needs a newer driver than this one, which is for CUDA %d.%d",
                    driver->version / 1000, driver->version % 1000 / 10);
    jk_status status = driver_check(driver, result, "load the program");
    return is_bad_binary(result) ? JK_ERROR_FILE : status;
}

static jk_status gpu_load(struct device *device, const struct binary *binary,
                          struct device_module **module)
{
    struct device_module *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return fail_memory();

    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status == JK_OK)
        status = load(&visit.gpu->driver, binary, &loaded->handle);
    if (status == JK_OK)
        *module = loaded;
    else
        free(loaded);
    return gpu_leave(&visit, status);
}

void gpu_module_destroy(struct gpu *gpu, struct device_module *module)
{
    gpu->driver.cuModuleUnload(module->handle);
    strings_free(&module->captured_values);
    free(module);
}

static jk_status gpu_find_function(struct device *device, struct device_module *module,
                                   const char *name, struct device_function *function)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;

    const struct driver *driver = &visit.gpu->driver;
    CUfunction handle = NULL;
    int static_bytes = 0;
    CUresult result = driver->cuModuleGetFunction(&handle, module->handle, name);
    if (result == DRIVER_OK)
        result =
            driver->cuFuncGetAttribute(&function->max_block_size, FUNCTION_MAX_BLOCK_SIZE, handle);
    if (result == DRIVER_OK)
        result = driver->cuFuncGetAttribute(&static_bytes, FUNCTION_STATIC_SHARED_BYTES, handle);
    if (result == DRIVER_OK)
        result = driver->cuFuncGetAttribute(&function->registers, FUNCTION_REGISTERS, handle);
    // Only a ceiling: a launch that asks for little shared memory is unaffected.
    if (result == DRIVER_OK)
        result = driver->cuFuncSetAttribute(handle, FUNCTION_MAX_DYNAMIC_SHARED_BYTES,
                                            (int)device->info.max_shared_bytes - static_bytes);
    function->handle = handle;
    function->static_shared_bytes = (size_t)static_bytes;
    return gpu_leave_after(&visit, result, "find the program's entry point");
}

// The driver has no count of parameters, but refuses to describe one past the last.
static jk_status gpu_measure_params(struct device *device, struct device_module *module,
                                    const char *name, size_t most, place_list *places)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;

    const struct driver *driver = &visit.gpu->driver;
    CUfunction function;
    struct param_place place;
    CUresult result = driver->cuModuleGetFunction(&function, module->handle, name);
    while (result == DRIVER_OK && places->count < most &&
           (result = driver->cuFuncGetParamInfo(function, places->count, &place.offset,
                                                &place.bytes)) == DRIVER_OK &&
           place.bytes)
        if (!array_push(places, place))
            return gpu_leave(&visit, fail_memory());
    return gpu_leave_after(&visit, result == DRIVER_INVALID_VALUE ? DRIVER_OK : result,
                           "measure a kernel's parameters");
}

static jk_status list_kernels(const struct driver *driver, CUmodule module, struct strings *symbols)
{
    unsigned count = 0;
    CUresult result = driver->cuModuleGetFunctionCount(&count, module);
    CUfunction *functions = calloc((size_t)count + 1, sizeof *functions);
    bool has_memory = functions;
    if (result == DRIVER_OK && has_memory && count)
        result = driver->cuModuleEnumerateFunctions(functions, count, module);
    for (unsigned i = 0; i < count && result == DRIVER_OK && has_memory; i++) {
        const char *symbol;
        if ((result = driver->cuFuncGetName(&symbol, functions[i])) == DRIVER_OK)
            has_memory = strings_add(symbols, symbol);
    }
    free(functions);
    return has_memory ? driver_check(driver, result, "list a module's kernels") : fail_memory();
}

static jk_status gpu_list_kernels(struct device *device, struct device_module *module,
                                  struct strings *symbols)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status == JK_OK)
        status = list_kernels(&visit.gpu->driver, module->handle, symbols);
    return gpu_leave(&visit, status);
}

// The driver may load a module's data only now, and run out of memory for it.
static jk_status gpu_find_variable(struct device *device, struct device_module *module,
                                   const char *name, struct device_variable *variable)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;
    CUdeviceptr address = 0;
    size_t bytes = 0;
    CUresult result = visit.gpu->driver.cuModuleGetGlobal(&address, &bytes, module->handle, name);
    *variable = (struct device_variable){(char *)address, bytes};
    return gpu_leave_after(&visit, result == DRIVER_NOT_FOUND ? DRIVER_OK : result,
                           "find a device variable");
}

static const void *keep_for_replays(struct gpu *gpu, struct device_module *module,
                                    const void *value, size_t bytes)
{
    char *kept = malloc(bytes);
    if (kept)
        memcpy(kept, value, bytes);
    pthread_mutex_lock(&gpu->lock);
    bool taken = strings_take(&module->captured_values, kept);
    pthread_mutex_unlock(&gpu->lock);
    return taken ? kept : NULL;
}

static jk_status gpu_set_variable(struct device *device, struct device_stream *stream,
                                  struct device_module *module, void *address, const void *value,
                                  size_t bytes)
{
    struct visit visit;
    jk_status status = gpu_enter_relaxed(device, &visit);
    if (status != JK_OK)
        return status;

    // The driver stages pageable memory before it returns, but a graph keeps only the address.
    if (gpu_handle_is_capturing(visit.gpu, stream->handle))
        value = keep_for_replays(visit.gpu, module, value, bytes);
    if (!value)
        return gpu_leave(&visit, fail_memory());
    CUresult result =
        visit.gpu->driver.cuMemcpyHtoDAsync((CUdeviceptr)address, value, bytes, stream->handle);
    return gpu_leave_after(&visit, result, "set a device variable");
}

const struct module_ops gpu_module_ops = {
    .load = gpu_load,
    .unload = gpu_unload,
    .find_function = gpu_find_function,
    .measure_params = gpu_measure_params,
    .list_kernels = gpu_list_kernels,
    .find_variable = gpu_find_variable,
    .set_variable = gpu_set_variable,
};
