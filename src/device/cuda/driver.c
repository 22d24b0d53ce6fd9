#include "device/cuda/driver.h"

#include <dlfcn.h>
#include <pthread.h>

enum { OLDEST_DRIVER = 12040 };

static pthread_once_t fork_watch = PTHREAD_ONCE_INIT;
bool driver_in_forked_child;

static void note_fork(void)
{
    driver_in_forked_child = true;
}

static void watch_for_fork(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}

// Returns the name of a function that the library lacks, or NULL.
static const char *find_functions(void *library, struct driver *driver)
{
    const char *missing = NULL;
#define FIND(name, suffix, ...)                                                                    \
    driver->name = dlsym(library, #name #suffix);                                                  \
    missing = driver->name ? missing : #name;
    DRIVER_FUNCTIONS(FIND)
    return missing;
}

static jk_status start(struct driver *driver)
{
    CUresult result = driver->cuInit(0);
    if (result == DRIVER_IS_STUB)
        return fail(
            JK_ERROR_UNAVAILABLE,
            "the libcuda.so.1 that was found is the CUDA toolkit's stub, not a driver; take "
            "its `stubs` folder off the library path");
    if (result != DRIVER_OK) {
        driver_fail(driver, result, "start the NVIDIA driver");
        return JK_ERROR_UNAVAILABLE;
    }
    pthread_once(&fork_watch, watch_for_fork);

    driver->cuDriverGetVersion(&driver->version);
    if (driver->version < OLDEST_DRIVER)
        return fail(JK_ERROR_UNAVAILABLE,
                    "the NVIDIA driver is for CUDA %d.%d; 12.4 or later is needed",
                    driver->version / 1000, driver->version % 1000 / 10);
    return JK_OK;
}

jk_status driver_load(struct driver *driver)
{
    jk_status status = driver_check_process();
    if (status != JK_OK)
        return status;

    void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return fail(JK_ERROR_UNAVAILABLE,
                    "no NVIDIA driver in LD_LIBRARY_PATH or the system's library folders (%s)",
                    dlerror());

    const char *missing = find_functions(library, driver);
    if (missing)
        return fail(JK_ERROR_UNAVAILABLE,
                    "the NVIDIA driver lacks %s; one for CUDA 12.4 or later is needed", missing);
    return start(driver);
}

static bool is_fault_in_device_code(CUresult result)
{
    return result == DRIVER_ILLEGAL_ADDRESS || result == DRIVER_ASSERT ||
           (result >= DRIVER_STACK_ERROR && result <= DRIVER_LAUNCH_FAILED);
}

jk_status driver_fail(const struct driver *driver, CUresult result, const char *action)
{
    const char *name = NULL, *meaning = NULL;
    driver->cuGetErrorName(result, &name);
    driver->cuGetErrorString(result, &meaning);
    if (!name || !meaning)
        return fail(JK_ERROR_DEVICE, "cannot %s: CUDA error %u", action, result);

    if (is_fault_in_device_code(result))
        return fail(JK_ERROR_DEVICE,
                    "device code faulted: %s (%s). CUDA cannot be used again in this process; run "
                    "with JITKILN_DEBUG=1 to find the launch and the access",
                    meaning, name);
    return fail(result == DRIVER_OUT_OF_MEMORY ? JK_ERROR_MEMORY : JK_ERROR_DEVICE,
                "cannot %s: %s (%s)", action, meaning, name);
}
