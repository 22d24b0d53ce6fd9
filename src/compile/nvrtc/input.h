// A program as NVRTC takes it: a main source and a table of in-memory headers.
#pragma once

#include "base/table.h"
#include "base/text.h"
#include "compile/compiler.h"
#include "compile/nvrtc/survey.h"

// NVRTC seeks a quoted include beside the file that names it, which for a bare name would be the
// working folder; and its switch against that also stops a header from finding its neighbours. So
// every text that the user wrote is given a name in a folder that cannot exist.
#define NOWHERE "/proc/jitkiln/"
#define NVRTC_SOURCE_NAME NOWHERE "program"

// How the main source starts. Only what precedes its first #line can be precompiled, so the shared
// text is a header.
#define NVRTC_SHARED_NAME NOWHERE "shared"
#define NVRTC_SOURCE_START "#include <" NVRTC_SHARED_NAME ">\n"

struct nvrtc_input {
    const char *source;
    ARRAY_OF(const char *) names, texts;
    struct table known_names;
    struct strings expressions; // Borrowed. Kernels to instantiate and give the symbols of.
    struct strings owned;
    bool out_of_memory;
};

// `version` is as in nvrtc_choices. `debug_folder` is NULL, or where to keep the source on disk.
// The caller frees `input`, which starts zeroed, whatever the outcome.
jk_status nvrtc_input_create(const struct compiler *compiler, const struct program *program,
                             struct survey survey, int version, const char *debug_folder,
                             struct nvrtc_input *input);
void nvrtc_input_free(struct nvrtc_input *input);
