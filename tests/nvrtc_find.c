#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "support/nvrtc.h"

static void link_library(const char *name, const char *target)
{
    cr_assert_eq(unlink(scratch_write(name, "")), 0);
    cr_assert_eq(symlink(target, scratch_path(name)), 0);
}

// Nothing is loaded during a search, so any ELF file stands for NVRTC.
static void fake_library(const char *name)
{
    link_library(name, built_path("tests/suite"));
}

static void find(const char *path, int driver_version)
{
    if (bench.compiler)
        bench.compiler->ops->destroy(bench.compiler);
    bench.compiler = nvrtc_for(path, "sm_80", driver_version);
}

static void assert_found(const char *name)
{
    cr_assert_null(bench.compiler->missing, "%s", bench.compiler->missing);
    cr_assert_str_eq(bench.compiler->path, scratch_path(name));
}

static void clear_environment(void)
{
    scratch_path("");
    clearenv();
}

TestSuite(nvrtc_find, .init = clear_environment);

Test(nvrtc_find, each_variable_leads_to_its_layout)
{
    const struct {
        const char *variable, *value, *library;
    } layouts[] = {
        // Each is searched before those above it.
        {"PATH", "pyenv/bin", "pyenv/lib/python3.11/site-packages/nvidia/cu13/lib/libnvrtc.so.13"},
        {"HOME", "me", "me/.local/lib/python3.9/site-packages/nvidia/cu13/lib/libnvrtc.so.13"},
        {"VIRTUAL_ENV", "v", "v/lib/python3.12/site-packages/nvidia/cuda_nvrtc/lib/libnvrtc.so.12"},
        {"LD_LIBRARY_PATH", "libs", "libs/libnvrtc.so.12"},
        {"CONDA_PREFIX", "conda", "conda/lib/libnvrtc.so.12"},
        {"CUDA_PATH", "cross", "cross/targets/x86_64-linux/lib/libnvrtc.so.13"},
        {"CUDA_HOME", "kit [1], {é}*", "kit [1], {é}*/lib64/libnvrtc.so.13"},
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        fake_library(layouts[i].library);
        assert_ok(folder_create(scratch_path(layouts[i].value)));
        setenv(layouts[i].variable, scratch_path(layouts[i].value), 1);
        find(NULL, 0);
        assert_found(layouts[i].library);
    }
}

Test(nvrtc_find, given_path_is_a_file_a_folder_or_a_toolkit)
{
    fake_library("kit/lib64/libnvrtc.so.13");
    const char *paths[] = {"kit/lib64/libnvrtc.so.13", "kit/lib64", "kit/"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        find(scratch_path(paths[i]), 0);
        assert_found("kit/lib64/libnvrtc.so.13");
    }
}

Test(nvrtc_find, wrong_given_path_is_reported_and_nothing_else_is_tried)
{
    find(scratch_path("absent"), 0);
    cr_assert_null(bench.compiler->path);
    assert_fails(compile_text(""), JK_ERROR_UNAVAILABLE, "absent (No such file or directory)");

    find(scratch_write("libnvrtc.so.13", "text"), 0);
    assert_contains(bench.compiler->missing, "libnvrtc.so.13 is not a readable shared library");
}

Test(nvrtc_find, another_library_is_refused_when_loaded)
{
    Dl_info math;
    cr_assert(dladdr(dlsym(dlopen("libm.so.6", RTLD_LAZY), "cos"), &math));
    find(math.dli_fname, 0);
    assert_fails(compile_text(""), JK_ERROR_UNAVAILABLE, "is not NVRTC");
}

Test(nvrtc_find, stubs_and_other_names_are_passed_over)
{
    fake_library("kit/lib64/libnvrtc.so");
    fake_library("kit/lib64/libnvrtc.alt.so.13");
    scratch_write("kit/lib64/stubs/libnvrtc.so.13", "");
    find(scratch_path("kit"), 0);
    assert_contains(bench.compiler->missing, "no usable NVRTC");
    find(scratch_path("kit/lib64/stubs"), 0);
    assert_contains(bench.compiler->missing, "is a stub");
}

Test(nvrtc_find, takes_the_newest_that_the_driver_supports)
{
    fake_library("kit/lib/libnvrtc.so.12");
    fake_library("kit/lib/libnvrtc.so.13");
    setenv("CUDA_HOME", scratch_path("kit"), 1);
    find(NULL, 13000);
    assert_found("kit/lib/libnvrtc.so.13");
    find(NULL, 12040);
    assert_found("kit/lib/libnvrtc.so.12");

    find(NULL, 11080);
    assert_contains(bench.compiler->missing,
                    "is NVRTC 12, but the driver supports only up to CUDA 11.8");
    assert_contains(bench.compiler->missing, "$CONDA_PREFIX (unset)");
    assert_contains(bench.compiler->missing, "/opt/cuda");
}

Test(nvrtc_find, headers_come_from_the_same_toolkit)
{
    const struct {
        const char *library, *runtime, *cccl;
    } layouts[] = {
        {"new/lib64/libnvrtc.so.13", "new/include", "new/include/cccl"},
        {"conda/lib/libnvrtc.so.13", "conda/targets/t/include", "conda/targets/t/include/cccl"},
        {"nvidia/cuda_nvrtc/lib/libnvrtc.so.12", "nvidia/cuda_runtime/include",
         "nvidia/cuda_cccl/include"},
        {"usr/lib/x86_64-linux-gnu/libnvrtc.so.13", "usr/include", "usr/include/cccl"},
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        char *half = string_format("%s/cuda_fp16.h", layouts[i].runtime);
        char *limits = string_format("%s/cuda/std/limits", layouts[i].cccl);
        scratch_write(half, "");
        scratch_write(limits, "");
        free(half);
        free(limits);

        fake_library(layouts[i].library);
        find(scratch_path(layouts[i].library), 0);
        const struct strings *dirs = &bench.compiler->system_dirs;
        cr_assert_eq(dirs->count, 2);
        cr_assert_str_eq(dirs->items[0], scratch_path(layouts[i].runtime));
        cr_assert_str_eq(dirs->items[1], scratch_path(layouts[i].cccl));
    }
}

Test(nvrtc_find, identity_follows_the_build_and_the_target_but_not_the_path)
{
    struct text program = {};
    assert_ok(file_read(built_path("tests/suite"), SIZE_MAX / 2, &program));
    assert_ok(file_replace(scratch_path("copy"), program.data, program.length, 0600));
    static const char NOTE[] = "\3\0\0\0GNU"; // The type and owner that come before a build id.
    char *note = memmem(program.data, program.length, NOTE, sizeof NOTE);
    note[sizeof NOTE] ^= 1;
    assert_ok(file_replace(scratch_path("rebuilt"), program.data, program.length, 0600));
    text_free(&program);

    find(built_path("tests/suite"), 0);
    struct hash original = bench.compiler->identity;
    find(scratch_path("copy"), 0);
    cr_assert(hash_equal(bench.compiler->identity, original));
    find(scratch_path("rebuilt"), 0);
    cr_assert_not(hash_equal(bench.compiler->identity, original));

    struct compiler *other = nvrtc_for(scratch_path("copy"), "sm_90", 0);
    cr_assert_not(hash_equal(other->identity, original));
    other->ops->destroy(other);
}

Test(nvrtc, is_loaded_by_the_first_compile_and_works_through_a_link)
{
    find(getenv("JITKILN_NVRTC"), 0);
    if (bench.compiler->missing)
        cr_skip_test("%s", bench.compiler->missing);
    link_library("elsewhere/nvrtc", bench.compiler->path);
    find(scratch_path("elsewhere/nvrtc"), 0);

    cr_assert_null(dlopen(bench.compiler->path, RTLD_LAZY | RTLD_NOLOAD));
    assert_compiles(KERNEL("*out = 1;"));
    cr_assert_not_null(dlopen(bench.compiler->path, RTLD_LAZY | RTLD_NOLOAD));
}
