// The options of one NVRTC call: the user's, and each default that the user's do not contradict.
#pragma once

#include "base/text.h"
#include "compile/program.h"

// The first releases known to have these features, as in nvrtc_choices.version.
enum {
    NVRTC_WITH_OWN_LOCALE = 1202, // Earlier ones set the process's.
    NVRTC_WITH_MINIMAL = 1204,
    NVRTC_WITH_ANGLED_INCLUDES = 1208, // In the libcu++ that comes with it.
    NVRTC_WITH_PCH = 1208,
    NVRTC_WITH_CACHE = 1209,
    NVRTC_WITH_SPLIT_ASSEMBLY = 1300,
};

struct nvrtc_choices {
    int version;              // 1208 for NVRTC 12.8.
    const char *architecture; // May be NULL, like the other pointers.
    const struct strings *system_dirs;
    const char *create_pch, *use_pch;
    bool minimal;
    bool many_kernels; // Worth assembling on several threads.
    bool relocatable, link_time;
};

// Adds to `options`, which the caller frees whatever the outcome.
jk_status nvrtc_options(const struct nvrtc_choices *choices, const struct environment *environment,
                        struct strings *options);

// NVRTC's own header uses names such as T, so -DT=float would break it. One-letter macros are left
// out of the options, and this writes them as directives, to follow the built-in headers.
void nvrtc_late_macros(const struct environment *environment, struct text *directives);
