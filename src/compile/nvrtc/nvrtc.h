// What the GPU's compiler offers to the code that builds modules with it.
#pragma once

#include "compile/compiler.h"

enum nvrtc_product {
    NVRTC_MACHINE_CODE,
    NVRTC_RELOCATABLE_CODE,
    NVRTC_LINK_TIME_CODE, // For nvJitLink. It comes without PTX.
};

struct nvrtc_extras {
    enum nvrtc_product product;
    struct strings expressions; // Kernels to instantiate.
    struct strings symbols;     // Gains the mangled name of each.
};

// The compiler's `run`, for a program that is no module.
jk_status nvrtc_run(struct compiler *compiler, const struct program *program,
                    struct nvrtc_extras *extras, struct binary **binary);

// Links what nvrtc_run made of a module's units into a binary with no warnings.
jk_status nvrtc_link(struct compiler *compiler, const struct program *program,
                     struct binary *const *units, struct binary **binary);

jk_status nvrtc_run_module(struct compiler *compiler, const struct program *program,
                           struct binary **binary);
