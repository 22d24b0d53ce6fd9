// NVTX has no library to call: each client is compiled with its own copy of the code that finds the
// profiler. The profiler names a library in the environment, whose entry point asks the client for
// tables of slots, and fills those with its functions. There is one profiler for the process.
#include "api/routine/profiler.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/array.h"

// The numbers are from nvtxTypes.h.
enum { EXPORT_CALLBACKS = 1, EXPORT_VERSION = 3, NVTX_VERSION = 3 };
enum { MODULE_CORE = 1, CORE_PUSH = 9, CORE_POP = 11, MAX_SLOTS = 16 };
static const unsigned module_sizes[] = {0, 16, 9, 15, 7, 16, 7};

typedef void (*function)(void);

static pthread_once_t once = PTHREAD_ONCE_INIT;
static function slots[COUNT_OF(module_sizes)][MAX_SLOTS];
static function *tables[COUNT_OF(module_sizes)][MAX_SLOTS + 1]; // Each starts and ends with NULL.
static bool is_attached;

static int get_table(unsigned module, function ***table, unsigned *size)
{
    if (!module || module >= COUNT_OF(module_sizes))
        return 0;
    for (unsigned id = 1; id < module_sizes[module]; id++)
        tables[module][id] = &slots[module][id];
    if (table)
        *table = tables[module];
    if (size)
        *size = module_sizes[module];
    return 1;
}

static void ignore_version(uint32_t) {}

static const void *get_export(uint32_t id)
{
    static const struct {
        size_t bytes;
        int (*get_table)(unsigned, function ***, unsigned *);
    } callbacks = {sizeof callbacks, get_table};
    static const struct {
        size_t bytes;
        uint32_t version, reserved;
        void (*set_profilers_version)(uint32_t);
    } version = {sizeof version, NVTX_VERSION, 0, ignore_version};

    if (id == EXPORT_CALLBACKS)
        return &callbacks;
    return id == EXPORT_VERSION ? &version : NULL;
}

static void attach(void)
{
    const char *path = secure_getenv("NVTX_INJECTION64_PATH");
    void *library = path && *path ? dlopen(path, RTLD_LAZY) : NULL;
    int (*inject)(const void *(*)(uint32_t)) =
        library ? dlsym(library, "InitializeInjectionNvtx2") : NULL;
    is_attached = inject && inject(get_export);
}

bool profiler_attach(void)
{
    pthread_once(&once, attach);
    return is_attached;
}

// A profiler may fill a slot long after it has attached, when it starts to listen.
void profiler_push(const char *name)
{
    function push = slots[MODULE_CORE][CORE_PUSH];
    if (push)
        ((int (*)(const char *))push)(name);
}

void profiler_pop(void)
{
    function pop = slots[MODULE_CORE][CORE_POP];
    if (pop)
        ((int (*)(void))pop)();
}
