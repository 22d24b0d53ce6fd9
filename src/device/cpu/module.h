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
    struct binary *binary; // For its symbols.
    // Launches share it, so that a constant does not change under one of them.
    pthread_rwlock_t variables;
    size_t static_shared_bytes;
    size_t entry_count;
    struct entry_point entries[];
};

extern const struct module_ops cpu_module_ops;
