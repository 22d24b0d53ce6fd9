// One header that uses jitkiln/portable.h, as host C, host C++ and device code.
#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/fixture.h"

static const char HEADER[] =
    "#include <jitkiln/portable.h>\n"
    "JK_INLINE int square(int value) { return value * value; }\n"
    "JK_EXPORT JK_HOST_DEVICE void fill(int *JK_RESTRICT out, int count)\n"
    "{ JK_GRID_STRIDE(at, count) out[at] += square((int)at) + 100 * JK_DEVICE_CODE; }\n";

static void assert_runs_on_host(char *language, char *standard)
{
    char *library = (char *)scratch_path("fill.so");
    char *arguments[] = {"cc",
                         "-x",
                         language,
                         standard,
                         "-Wall",
                         "-Wextra",
                         "-Wpedantic",
                         "-Werror",
                         "-shared",
                         "-fPIC",
                         "-fvisibility=hidden",
                         "-Ibuiltin_headers",
                         (char *)scratch_write("fill.h", HEADER),
                         "-o",
                         library,
                         NULL};
    pid_t child;
    int status;
    if (posix_spawnp(&child, "cc", NULL, NULL, arguments, environ) != 0)
        cr_skip_test("there is no host compiler");
    waitpid(child, &status, 0);
    cr_assert_eq(status, 0);

    void (*fill)(int *, int) = dlsym(dlopen(library, RTLD_NOW), "fill");
    cr_assert_not_null(fill);
    int out[5] = {};
    fill(out, 4);
    cr_assert_arr_eq(out, ((int[]){0, 1, 4, 9, 0}), sizeof out);
}

Test(portable, header_runs_as_host_c)
{
    assert_runs_on_host("c", "-std=c99");
}

Test(portable, header_runs_as_host_cxx)
{
    assert_runs_on_host("c++", "-std=c++11");
}

Test(portable, header_runs_as_device_code)
{
    assert_ok(jk_add_header(test_context(), "fill.h", HEADER));
    assert_ok(jk_add_include(test_context(), "fill.h"));
    jk_vector *out = new_vector("int", 8, NULL);
    jk_launch launch = {.grid.x = 2, .block.x = 2};
    assert_ok(jk_kernel_launch(new_kernel("out", "fill(out.data(), 7);"), &launch, JK_ARGS(out)));
    assert_elements(out, int, 100, 101, 104, 109, 116, 125, 136, 0);
}
