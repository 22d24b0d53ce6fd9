// Translates NVRTC's options for the host compiler.
#pragma once

#include "base/text.h"
#include "compile/program.h"

struct host_options {
    struct strings flags;
    // -D, -U and --pre-include, as source lines. They follow the CPU's prelude, whose own names a
    // macro such as `width` would otherwise replace.
    struct text directives;
    bool hide_warnings;
};

// Fills a zeroed struct, which the caller frees whatever the outcome. Options that mean something
// only on a GPU are ignored, and unknown ones are refused.
jk_status host_options_translate(const struct strings *given, struct host_options *options);
void host_options_free(struct host_options *options);
