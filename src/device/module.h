// The part of the device interface that loads binaries and looks inside them.
#pragma once

#include <jitkiln.h>

#include "compile/program.h"

struct device;
struct device_module;
struct device_stream;
struct usage;

struct device_function {
    void *handle;
    int registers;      // For each thread. 0 on the CPU.
    int max_block_size; // What its registers allow.
    size_t static_shared_bytes;
};

struct device_variable {
    char *address;
    size_t bytes;
};

// Where one of an entry point's parameters lies among them all. The CPU has no offsets.
struct param_place {
    size_t offset, bytes;
};

typedef ARRAY_OF(struct param_place) place_list;

struct module_ops {
    // Each load has its own copy of the binary's variables. JK_ERROR_FILE means a bad binary.
    jk_status (*load)(struct device *device, const struct binary *binary,
                      struct device_module **module);
    void (*unload)(struct device *device, struct device_module *module, const struct usage *usage);
    jk_status (*find_function)(struct device *device, struct device_module *module,
                               const char *name, struct device_function *function);
    // Adds the place of each parameter of an entry point, up to the `most`th.
    jk_status (*measure_params)(struct device *device, struct device_module *module,
                                const char *name, size_t most, place_list *places);
    // Adds the symbol of each kernel. NULL on a device that loads only the library's own binaries.
    jk_status (*list_kernels)(struct device *device, struct device_module *module,
                              struct strings *symbols);
    // Leaves `variable` zeroed if there is none of that name.
    jk_status (*find_variable)(struct device *device, struct device_module *module,
                               const char *name, struct device_variable *variable);
    // A queued copy to one of the module's variables. `value` need not outlive the call.
    jk_status (*set_variable)(struct device *device, struct device_stream *stream,
                              struct device_module *module, void *address, const void *value,
                              size_t bytes);
};
