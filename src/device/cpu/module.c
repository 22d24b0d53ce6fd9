#include "device/cpu/module.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "compile/elf.h"
#include "compile/host/object.h"
#include "device/cpu/block.h"

#define ENTRY_PREFIX "jk_entry_"   // As jitkiln/cpu/core.h names entry points.
#define PARAMS_PREFIX "jk_params_" // As jitkiln/cpu/module.h names the sizes of their parameters.

// dlopen takes a path that it has seen for the same library, and descriptor numbers are reused. So
// the path spells out the module's address, in slashes and dots that lead nowhere else.
static jk_status unique_path(const struct device_module *module, int descriptor, char **path)
{
    // With the process's number in it, the path means the same to a debugger.
    char *folder = realpath("/proc/thread-self/fd", NULL);
    if (!folder)
        return fail(JK_ERROR_UNAVAILABLE, "the CPU device needs /proc: %s", strerror(errno));

    struct text text = {};
    text_format(&text, "%s/", folder);
    for (uintptr_t bits = (uintptr_t)module; bits; bits >>= 1)
        text_add(&text, bits & 1 ? "./" : "/");
    text_format(&text, "%d", descriptor);
    free(folder);
    return text_finish(&text, path);
}

static jk_status open_library(struct device_module *module, const struct binary *binary)
{
    int descriptor = memfd_create("jitkiln", MFD_CLOEXEC);
    int error =
        descriptor < 0 ? errno : file_try_write_open(descriptor, binary->code, binary->code_bytes);
    char *path = NULL;
    jk_status status = error ? fail(JK_ERROR_DEVICE, "cannot load the code: %s", strerror(error))
                             : unique_path(module, descriptor, &path);
    if (status == JK_OK && !(module->library = dlopen(path, RTLD_NOW | RTLD_LOCAL)))
        status = fail(JK_ERROR_FILE, "cannot load the code: %s", dlerror());
    free(path);
    if (descriptor >= 0)
        close(descriptor);
    return status;
}

static bool is_entry(const struct elf_symbols *symbols, size_t index)
{
    return string_starts_with(elf_symbol_name(symbols, index), ENTRY_PREFIX);
}

static jk_status cpu_load(struct device *, const struct binary *binary,
                          struct device_module **module)
{
    struct elf_symbols exported;
    if (!elf_find_symbols(binary->code, binary->code_bytes, SHT_DYNSYM, &exported))
        return fail(JK_ERROR_FILE, "the code is not a shared object");
    size_t entry_count = 0;
    for (size_t index = 0; index < exported.count; index++)
        entry_count += is_entry(&exported, index);

    struct device_module *loaded = malloc(sizeof *loaded + entry_count * sizeof *loaded->entries);
    if (!loaded)
        return fail_memory();
    *loaded = (struct device_module){
        .variables = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
        // Nothing says which of several kernels an array belongs to.
        .static_shared_bytes = entry_count == 1 ? host_static_shared_bytes(binary) : 0,
    };
    jk_status status = open_library(loaded, binary);
    if (status != JK_OK) {
        free(loaded);
        return status;
    }

    for (size_t index = 0; index < exported.count; index++)
        if (is_entry(&exported, index))
            loaded->entries[loaded->entry_count++] = (struct entry_point){
                .code = dlsym(loaded->library, elf_symbol_name(&exported, index)),
                .module = loaded,
                .iteration_ns = -1,
            };
    loaded->binary = binary_retain((struct binary *)binary);
    *module = loaded;
    return JK_OK;
}

static void cpu_unload(struct device *, struct device_module *module, const struct usage *)
{
    dlclose(module->library);
    binary_release(module->binary);
    free(module);
}

static jk_status cpu_find_function(struct device *device, struct device_module *module,
                                   const char *name, struct device_function *function)
{
    if (module->static_shared_bytes > device->info.max_shared_bytes)
        return fail(
            JK_ERROR_LIMIT,
            "the kernel has %zu bytes of static shared memory, and the device's limit is %d",
            module->static_shared_bytes, JK_CPU_MAX_SHARED_BYTES);

    char *symbol = string_format(ENTRY_PREFIX "%s", name);
    if (!symbol)
        return fail_memory();
    void *code = dlsym(module->library, symbol);
    free(symbol);

    for (size_t index = 0; code && index < module->entry_count; index++)
        if (module->entries[index].code == code) {
            *function = (struct device_function){
                .handle = &module->entries[index],
                .max_block_size = MAX_BLOCK_SIZE,
                .static_shared_bytes = module->static_shared_bytes,
            };
            return JK_OK;
        }
    return fail(JK_ERROR_FILE, "the code has no function named %s", name);
}

static jk_status cpu_measure_params(struct device *, struct device_module *module, const char *name,
                                    size_t most, place_list *places)
{
    char *symbol = string_format(PARAMS_PREFIX "%s", name);
    if (!symbol)
        return fail_memory();
    const size_t *bytes = dlsym(module->library, symbol);
    free(symbol);
    for (; bytes && *bytes && places->count < most; bytes++)
        if (!array_push(places, (struct param_place){.bytes = *bytes}))
            return fail_memory();
    return JK_OK;
}

// dlsym would miss a static variable, and find the C library's `timezone`.
static jk_status cpu_find_variable(struct device *, struct device_module *module, const char *name,
                                   struct device_variable *variable)
{
    struct elf_symbols all;
    struct link_map *library;
    *variable = (struct device_variable){};
    if (!elf_find_symbols(module->binary->code, module->binary->code_bytes, SHT_SYMTAB, &all) ||
        dlinfo(module->library, RTLD_DI_LINKMAP, &library) != 0)
        return fail(JK_ERROR_FILE, "the code has no table of symbols");
    for (size_t index = 0; index < all.count && !variable->address; index++)
        if (strcmp(elf_symbol_name(&all, index), name) == 0 && elf_is_variable(&all, index))
            *variable = (struct device_variable){
                (char *)(library->l_addr + all.items[index].st_value), all.items[index].st_size};
    return JK_OK;
}

static jk_status cpu_set_variable(struct device *, struct device_stream *,
                                  struct device_module *module, void *address, const void *value,
                                  size_t bytes)
{
    pthread_rwlock_wrlock(&module->variables);
    memcpy(address, value, bytes);
    pthread_rwlock_unlock(&module->variables);
    return JK_OK;
}

const struct module_ops cpu_module_ops = {
    .load = cpu_load,
    .unload = cpu_unload,
    .find_function = cpu_find_function,
    .measure_params = cpu_measure_params,
    .find_variable = cpu_find_variable,
    .set_variable = cpu_set_variable,
};
