// A context for tests of the public API, and shorthands that assert success.
//
// Tests run on the GPU where there is one and on the CPU otherwise; JITKILN_DEVICE overrides that.
// Whatever these helpers make is destroyed when the test ends.
#pragma once

#include "scratch.h"

// The test's context, made on first use, with an empty cache in the test's folder.
jk_context *test_context(void);

// Another context. Its device and cache default to the same as the first one's.
jk_context *new_context(jk_options options);

// Makes a context with these options the test's own. Call it before anything that uses that.
jk_context *use_options(jk_options options);

// A context that only compiles, for sm_90. Skips the test if there is no NVRTC.
jk_context *compile_only_context(void);

bool on_gpu(void);
void skip_without_gpu(void);
void skip_unless_alone_on_gpu(void);
void skip_without_nvrtc(void);

jk_vector *new_vector(const char *type, size_t count, const void *host);
jk_vector *new_slice(const jk_vector *vector, size_t first, size_t count);
jk_for *new_loop(const char *params, const char *body); // Its index is `i`.
jk_kernel *new_kernel(const char *params, const char *body);
jk_stream *new_stream(void);

// Have something that was made another way destroyed when the test ends.
jk_vector *keep_vector(jk_vector *vector);
jk_for *keep_loop(jk_for *loop);
jk_object *keep_value(jk_object *value);

// A functor with a deduced result and no captures.
jk_arg new_functor(const char *params, const char *body);

// Makes a loop and runs it over [0, n).
void run_body(const char *params, const char *body, int64_t n, const jk_arg *args, size_t count);

// All of a vector's elements, in memory that lasts until the test ends.
void *read_all(const jk_vector *vector);

// Zeroed memory that lasts until the test ends.
void *test_memory(size_t bytes);

jk_stats stats_of(const jk_context *counted);

// The view that a jk_view_ call makes: NEW_VIEW(jk_view_reverse, x).
#define NEW_VIEW(...) NEW_VIEW_NUMBERED(__COUNTER__, __VA_ARGS__)
#define NEW_VIEW_NUMBERED(number, ...) NEW_VIEW_AS(number, __VA_ARGS__)
#define NEW_VIEW_AS(number, call, ...)                                                             \
    __extension__({                                                                                \
        jk_vector *view_##number;                                                                  \
        expect_ok(call(__VA_ARGS__, &view_##number));                                              \
        keep_vector(view_##number);                                                                \
    })

// assert_ok as a function, for where assertions would nest.
void expect_ok(jk_status status);

// Asserts that a vector holds exactly these elements of a C type.
#define assert_elements(vector, type, ...)                                                         \
    do {                                                                                           \
        const type expected_[] = {__VA_ARGS__};                                                    \
        const type *got_ = read_all(vector);                                                       \
        cr_assert_eq(jk_vector_count(vector) * jk_vector_element_bytes(vector), sizeof expected_); \
        for (size_t at_ = 0; at_ < sizeof expected_ / sizeof *expected_; at_++)                    \
            cr_assert(got_[at_] == expected_[at_], "element %zu is %.17g, not %.17g", at_,         \
                      (double)got_[at_], (double)expected_[at_]);                                  \
    } while (0)
