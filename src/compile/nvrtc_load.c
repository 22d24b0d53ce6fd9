#include "compile/nvrtc_load.h"

#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "compile/nvrtc_options.h"

// Signal handlers belong to the process, so loads take turns even across contexts.
static pthread_mutex_t load_lock = PTHREAD_MUTEX_INITIALIZER;

static jk_status bind(void *handle, const char *path, struct nvrtc_library *library)
{
#define BIND(result, name, ...)                                                                    \
    library->name = dlsym(handle, "nvrtc" #name);                                                  \
    if (!library->name)                                                                            \
        return fail(JK_ERROR_UNAVAILABLE, "%s is not NVRTC: it has no nvrtc" #name, path);
    NVRTC_ENTRY_POINTS(BIND)
#undef BIND
    return JK_OK;
}

static jk_status query(const char *path, struct nvrtc_library *library)
{
    int major = 0, minor = 0, count = 0;
    library->Version(&major, &minor);
    library->GetNumSupportedArchs(&count);
    library->version = major * 100 + minor;
    if (major < 12 || count <= 0)
        return fail(JK_ERROR_UNAVAILABLE, "%s is NVRTC %d.%d, and 12.0 is the oldest that works",
                    path, major, minor);

    int *architectures = calloc((size_t)count, sizeof *architectures);
    if (!architectures)
        return fail_memory();
    library->GetSupportedArchs(architectures);
    library->oldest_architecture = architectures[0];
    library->newest_architecture = architectures[count - 1];
    free(architectures);
    return JK_OK;
}

// NVRTC opens this library by its bare name, which works off the loader's path only if it is
// already loaded. If it is not here, NVRTC may still find it, and says so if it does not.
static jk_status preload_builtins(const char *path, int version)
{
    char *real_path = realpath(path, NULL);
    const char *beside = real_path ? real_path : path;
    char *builtins =
        string_format("%.*slibnvrtc-builtins.so.%d.%d", (int)(basename(beside) - beside), beside,
                      version / 100, version % 100);
    free(real_path);
    if (!builtins)
        return fail_memory();
    dlopen(builtins, RTLD_LAZY | RTLD_LOCAL);
    free(builtins);
    return JK_OK;
}

// During its first compile NVRTC installs signal handlers, and it puts the old ones back without
// their flags and masks. So the first compile is one that stops at once, with the repair after it.
static jk_status start_up(const struct nvrtc_library *library)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGXFSZ};
    struct sigaction actions[COUNT_OF(SIGNALS)];
    struct strings options = {0};
    nvrtc_program program;

    struct nvrtc_choices choices = {.version = library->version, .minimal = true};
    jk_status status = nvrtc_options(&choices, &(struct environment){0}, &options);
    if (status == JK_OK &&
        library->CreateProgram(&program, "#error", "", 0, NULL, NULL) != NVRTC_OK)
        status = fail_memory();
    if (status == JK_OK) {
        for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
            sigaction(SIGNALS[i], NULL, &actions[i]);
        library->CompileProgram(program, (int)options.count, (const char *const *)options.items);
        for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
            sigaction(SIGNALS[i], &actions[i], NULL);
        library->DestroyProgram(&program);
    }
    strings_free(&options);
    return status;
}

static jk_status load(const char *path, struct nvrtc_library *library)
{
    void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!handle)
        return fail(JK_ERROR_UNAVAILABLE, "cannot load NVRTC: %s", dlerror());

    struct nvrtc_library loaded = {0};
    jk_status status = bind(handle, path, &loaded);
    if (status == JK_OK)
        status = query(path, &loaded);
    if (status == JK_OK)
        status = preload_builtins(path, loaded.version);
    if (status == JK_OK)
        status = start_up(&loaded);
    if (status == JK_OK)
        *library = loaded;
    return status;
}

jk_status nvrtc_load(const char *path, struct nvrtc_library *library)
{
    pthread_mutex_lock(&load_lock);
    jk_status status = library->version ? JK_OK : load(path, library);
    pthread_mutex_unlock(&load_lock);
    return status;
}
