// The real driver, for tests that play another CUDA library in the same process. Where cuda.h is
// not installed, HAS_TOOLKIT is 0 and the tests that need it are declared with TOOLKIT_SKIPPED.
#pragma once

#include <dlfcn.h>

#include "fixture.h"

#if __has_include(<cuda.h>)
#include <cuda.h>
#define HAS_TOOLKIT 1
#else
#define HAS_TOOLKIT 0
#endif

#define TOOLKIT_SKIPPED(suite)                                                                     \
    Test(suite, all)                                                                               \
    {                                                                                              \
        cr_skip_test("cuda.h is not installed");                                                   \
    }

// cuda.h renames many functions with macros, so the name is expanded before it is quoted.
#define QUOTED(name) #name
#define DRIVER(name) ((typeof(&(name)))dlsym(dlopen("libcuda.so.1", RTLD_NOW), QUOTED(name)))
#define assert_cuda(name, ...) cr_assert_eq(DRIVER(name)(__VA_ARGS__), CUDA_SUCCESS)
