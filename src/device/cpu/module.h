// Shared objects from the host compiler, loaded into the process.
#pragma once

#include <pthread.h>

#include "device/device.h"

// What a device_function's handle points to.
struct entry_point {
    void *code;
    struct device_module *module;
    _Atomic float iteration_ns; // As a loop's last launch measured it; negative before the first.
};

struct device_module {
    void *library;
    // Launches share it, so that a constant does not change under one of them.
    pthread_rwlock_t variables;
    size_t static_shared_bytes;
    size_t entry_count;
    struct entry_point entries[];
};

// These are the device_ops of the same names.
jk_status cpu_load(struct device *device, const struct binary *binary,
                   struct device_module **module);
void cpu_unload(struct device *device, struct device_module *module, const struct usage *usage);
jk_status cpu_find_function(struct device *device, struct device_module *module, const char *name,
                            struct device_function *function);
void *cpu_find_variable(struct device *device, struct device_module *module, const char *name);
jk_status cpu_set_variable(struct device *device, struct device_stream *stream,
                           struct device_module *module, void *address, const void *value,
                           size_t bytes);
