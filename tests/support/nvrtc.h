// Compiles text with the real NVRTC, below the public API.
#pragma once

#include "base/text.h"
#include "compile/compiler.h"
#include "scratch.h"

// What a test's compiles share. Each field may be changed between them.
struct bench {
    struct compiler *compiler; // For sm_80, unless the test has set one.
    struct environment environment;
    const char *shared; // Follows the prelude.
    struct hash dependencies;
    struct text log;       // The compiler's verbose output.
    struct binary *binary; // From the latest compile.
};

extern struct bench bench;

#define KERNEL(body) "extern \"C\" __global__ void entry(float *out, int at) {" body "}"

// A compiler that the test owns. `path` may be NULL.
struct compiler *nvrtc_for(const char *path, const char *architecture, int driver_version);

// Compiles `text` as the user's text called "mine", in a program called "program". It skips the
// test where there is no NVRTC.
jk_status compile_text(const char *text);

// Asserts that `text` compiles with no warning.
#define assert_compiles(text)                                                                      \
    do {                                                                                           \
        assert_ok(compile_text(text));                                                             \
        cr_assert_str_empty(bench.binary->warnings, "%s", bench.binary->warnings);                 \
    } while (0)

// Skips the test unless NVRTC came with the toolkit's header `name`.
void need_toolkit_header(const char *name);
