// jitkiln info
#include <inttypes.h>
#include <stdio.h>

#include "base/setting.h"
#include "cache/store.h"
#include "cli/cli.h"
#include "compile/nvrtc/load.h"
#include "device/device.h"

#define LABEL "%-15s"

// Prints the last error as the finding if there is one.
static bool is_found(const char *label, jk_status status)
{
    if (status != JK_OK)
        printf(LABEL "none: %s\n", label, jk_last_error());
    return status == JK_OK;
}

// Returns the driver's version, or 0.
static int print_gpus(void)
{
    int count = 0, driver_version = 0;
    if (!is_found("GPU", cuda_device_count(&count)))
        return 0;
    for (int ordinal = 0; ordinal < count; ordinal++) {
        jk_device_info info = {};
        if (is_found("GPU", cuda_device_describe(ordinal, &info, &driver_version)))
            printf(LABEL "cuda:%d, %s, %s, %d multiprocessors, %" PRIu64 " MiB\n", "GPU", ordinal,
                   info.name, info.architecture, info.multiprocessors, info.memory_bytes >> 20);
    }
    if (driver_version)
        printf(LABEL "CUDA %d.%d\n", "driver", driver_version / 1000, driver_version % 1000 / 10);
    return driver_version;
}

static void print_nvrtc(int driver_version)
{
    // Any architecture will do, as nothing is compiled.
    struct nvrtc_settings settings = {setting(NULL, "JITKILN_NVRTC"), "sm_90", driver_version,
                                      &(struct log){}};
    struct compiler *compiler;
    if (!is_found("NVRTC", nvrtc_compiler_create(&settings, &compiler)))
        return;

    struct nvrtc_library library = {};
    if (is_found("NVRTC", compiler->missing ? fail(JK_ERROR_UNAVAILABLE, "%s", compiler->missing)
                                            : nvrtc_load(compiler->path, &library))) {
        printf(LABEL "%s, version %d.%d, for sm_%d to sm_%d\n", "NVRTC", compiler->path,
               library.version / 100, library.version % 100, library.architectures[0],
               library.architectures[library.architecture_count - 1]);
        for (size_t i = 0; i < compiler->system_dirs.count; i++)
            printf(LABEL "%s\n", "CUDA headers", compiler->system_dirs.items[i]);
        if (!compiler->system_dirs.count)
            printf(LABEL "none beside NVRTC; half precision and CUB need the toolkit's\n",
                   "CUDA headers");
    }
    compiler->ops->destroy(compiler);
}

static void print_host_compiler(void)
{
    struct compiler *compiler;
    if (!is_found("host compiler", open_compiler("cpu", &compiler)))
        return;
    printf(LABEL "%s\n", "host compiler", compiler->path);
    compiler->ops->destroy(compiler);
}

static void print_cache(void)
{
    int32_t shared = 0;
    if (!is_found("cache", setting_switch(&shared, "JITKILN_CACHE_SHARED")))
        return;
    struct cache_settings settings = {.dir = setting(NULL, "JITKILN_CACHE_DIR"), .shared = shared};
    struct store store;
    if (is_found("cache", store_open(&settings, &store)))
        printf(LABEL "%s\n", "cache", store.dir);
    store_close(&store);
}

static void print_verdict(void)
{
    const char *device = setting(NULL, "JITKILN_DEVICE");
    jk_device_info info;
    printf(LABEL "%s: ", "default device", device ? device : "cuda");
    if (jk_device_probe(NULL, &info) == JK_OK)
        printf("ready, on %s\n", info.name);
    else
        printf("not usable: %s\n", jk_last_error());
}

static jk_status run(int argc, char **argv)
{
    if (argc > 1)
        return fail(JK_ERROR_ARGUMENT, "info takes no arguments, but got %s", argv[1]);
    printf(LABEL "%s\n", "jitkiln", jk_version());
    print_nvrtc(print_gpus());
    print_host_compiler();
    print_cache();
    print_verdict();
    return JK_OK;
}

const struct command info_command = {
    "info",
    "shows what was found where, and what to do about what was not",
    "usage: jitkiln info\n\n"
    "Shows the GPUs, driver, NVRTC, CUDA headers, host compiler and cache folder that a program\n"
    "started from here would use.\n",
    run,
};
