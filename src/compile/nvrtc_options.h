// The options of one NVRTC call: the user's, and each default that the user's do not contradict.
#pragma once

#include <jitkiln.h>

#include "compile/program.h"

// The first releases that have these features, as in nvrtc_choices.version.
enum { NVRTC_WITH_MINIMAL = 1204, NVRTC_WITH_PCH = 1208, NVRTC_WITH_CACHE = 1209 };

struct nvrtc_choices {
    int version;              // 1208 for NVRTC 12.8.
    const char *architecture; // May be NULL, like the other pointers.
    const struct strings *system_dirs;
    const char *pch_dir;
    bool minimal;
};

// Adds to `options`, which the caller frees whatever the outcome.
jk_status nvrtc_options(const struct nvrtc_choices *choices, const struct environment *environment,
                        struct strings *options);
