// The jitkiln command, and the cache and bundles as an application sees them.
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "support/fixture.h"
#include "support/rig.h"

static struct text out, err;

static void capture(const char *name, struct text *text)
{
    text_free(text);
    assert_ok(file_read(scratch_path(name), SIZE_MAX, text));
}

// Runs the command in the test's folder, and returns its exit status.
#define jitkiln(...) run_command((const char *[]){"jitkiln", __VA_ARGS__, NULL})

static int run_command(const char *const *arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, scratch_path(""));
    posix_spawn_file_actions_addopen(&actions, 1, "out", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, "err", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    cr_assert_eq(posix_spawn(&child, built_path("bin/jitkiln"), &actions, NULL,
                             (char *const *)arguments, environ),
                 0);
    posix_spawn_file_actions_destroy(&actions);
    int status = await_child(child);
    capture("out", &out);
    capture("err", &err);
    cr_assert(WIFEXITED(status), "%s", err.data);
    return WEXITSTATUS(status);
}

#define assert_exits(call, status) cr_assert_eq((call), (status), "%s", err.data)

static jk_context *start_application(jk_options options)
{
    jk_context *context = use_options(options);
    assert_ok(jk_add_include_dir(context, scratch_path("early")));
    assert_ok(jk_add_include_dir(context, scratch_path("late")));
    assert_ok(jk_add_include(context, "gain.h"));
    return context;
}

static int run_gain_loop(void)
{
    jk_vector *result = new_vector("int", 1, NULL);
    run_body("result", "result[i] = GAIN;", 1, JK_ARGS(result));
    return *(int *)read_all(result);
}

// Needs no device.
static jk_status prepare_gain_loop(jk_context *context, const char *type)
{
    jk_example example = {.loop = new_loop("result", "result[i] = GAIN;"),
                          .n = 1,
                          .args = (jk_arg[]){jk_arg_vector_type(type)},
                          .count = 1};
    return jk_prepare(context, &example, 1, NULL);
}

Test(command, help_version_and_misuse)
{
    assert_exits(jitkiln("--version"), 0);
    cr_assert_str_eq(out.data, "jitkiln " JK_VERSION "\n");
    assert_exits(jitkiln("--help"), 0);
    assert_contains(out.data, "bake");
    assert_exits(jitkiln("bake", "--help"), 0);
    assert_contains(out.data, "usage: jitkiln bake");

    assert_exits(jitkiln(NULL), 2);
    assert_exits(jitkiln("fry"), 2);
    assert_contains(err.data, "unknown command fry");
    assert_exits(jitkiln("bake", "--colour"), 2);
    assert_contains(err.data, "unknown option --colour");
    assert_exits(jitkiln("compile", "x.cu", "--arch"), 2);
    assert_contains(err.data, "--arch needs a value");
    assert_exits(jitkiln("cache", "wipe"), 2);
    assert_exits(jitkiln("compile", "none.cu", "--arch", "sm_90"), 1);
    assert_contains(err.data, "cannot read none.cu");
}

Test(command, info_says_what_is_missing)
{
    setenv("JITKILN_NVRTC", scratch_path("nowhere"), 1);
    setenv("JITKILN_CACHE_DIR", scratch_path("cache"), 1);
    assert_exits(jitkiln("info"), 0);
    assert_contains(out.data, "NVRTC          none: ");
    assert_contains(out.data, scratch_path("nowhere"));
    assert_contains(out.data, scratch_path("cache"));
}

Test(command, compile_writes_code_and_reports_what_kernels_use)
{
    skip_without_nvrtc();
    scratch_write("src/size.h", "#define SIZE (64 * FACTOR)\n");
    scratch_write(
        "src/k.cu",
        "\xEF\xBB\xBF#include \"size.h\"\r\n"
        "extern \"C\" __global__ void tile(float *x) {\r\n"
        "  __shared__ float s[SIZE]; s[threadIdx.x] = *x; __syncthreads(); *x = s[3]; }\n"
        "extern \"C\" __global__ __launch_bounds__(1024, 2) void heavy(float *x) {\n"
        "  float a[64];\n#pragma unroll\n  for (int i = 0; i < 64; i++) a[i] = x[9 * i];\n"
        "  __syncthreads();\n#pragma unroll\n"
        "  for (int i = 0; i < 64; i++) x[i] = a[i] * a[(i + 31) % 64]; }\n");
    assert_exits(jitkiln("compile", "src/k.cu", "-a", "sm_80", "-DFACTOR=4", "-o", "k.cubin"), 0);
    assert_contains(out.data, " 0            0          1024  tile\n");
    assert_contains(out.data, "\n       32  ");
    cr_assert_null(strstr(out.data, " 0            0             0  heavy"), "it spills");
    capture("k.cubin", &out);
    cr_assert(string_starts_with(out.data, ELFMAG));

    assert_exits(jitkiln("compile", "src/k.cu", "-a", "sm_86", "-DFACTOR=4", "-o", "-"), 0);
    assert_contains(out.data, ".target sm_86");
    assert_exits(jitkiln("compile", "src/k.cu", "-a", "sm_80"), 1);
    cr_assert(string_starts_with(err.data, "src/k.cu:3:"), "%s", err.data);
    assert_exits(jitkiln("compile", "src/k.cu", "-a", "sm_80", "-o", "src/../src/k.cu"), 2);
    assert_exits(jitkiln("compile", "src/k.cu", "-a", "ampere"), 2);
}

Test(command, compile_takes_what_a_module_takes)
{
    skip_without_nvrtc();
    scratch_write("first/gain.h", "// Saved on an old Mac.\r#define GAIN 2.0f\r");
    scratch_write("first/own.h", "#error the file's own folder comes first\n");
    scratch_write("own.h", "");
    scratch_write("k.cu", "#include <gain.h>\n#include \"own.h\"\n"
                          "__global__ void scale(complex<float> *x) { *x = GAIN * *x; }");
    assert_exits(jitkiln("compile", "k.cu", "-a", "sm_90", "-I", "first"), 0);
    scratch_write("k.cu", "void open() {\n\n");
    assert_exits(jitkiln("compile", "k.cu", "-a", "sm_90"), 1);
    assert_contains(err.data, "k.cu:1:13: error: this brace is never closed");
}

Test(command, cache_counts_lists_and_clears_only_entries)
{
    rig_start();
    rig_obtain("one\n");
    rig_obtain("two\n");
    scratch_write("cache/notes.txt", "mine");
    setenv("JITKILN_CACHE_DIR", rig.settings.dir, 1);
    assert_exits(jitkiln("cache", "stats"), 0);
    assert_contains(out.data, "entries  2\nbytes    8192\n");
    assert_exits(jitkiln("cache", "list"), 0);
    assert_contains(out.data, "sm_90   sample\n");

    assert_exits(jitkiln("cache", "clear", "--dir", "elsewhere"), 0);
    cr_assert_eq(count_matching("cache/*.jitkiln"), 2);
    cr_assert_eq(count_matching("elsewhere"), 0);
    assert_exits(jitkiln("cache", "clear"), 0);
    cr_assert_eq(count_matching("cache/*.jitkiln"), 0);
    cr_assert_eq(count_matching("cache/notes.txt"), 1);
}

Test(command, an_edited_or_shadowed_header_changes_the_result)
{
    scratch_write("late/gain.h", "#define GAIN 2");
    start_application((jk_options){});
    cr_assert_eq(run_gain_loop(), 2);
    scratch_write("late/gain.h", "#define GAIN 3");
    cr_assert_eq(run_gain_loop(), 3);
    scratch_write("early/gain.h", "#define GAIN 4");
    cr_assert_eq(run_gain_loop(), 4);

    jk_context *second_run = start_application((jk_options){});
    cr_assert_eq(run_gain_loop(), 4);
    cr_assert_eq(stats_of(second_run).compiles, 0);
}

Test(command, a_baked_application_runs_with_no_compiler_and_no_headers)
{
    const char *header = scratch_write("late/gain.h", "#define GAIN 2");
    jk_device_info device;
    assert_ok(jk_context_device(
        start_application((jk_options){.record_path = scratch_path("record")}), &device));
    cr_assert_eq(run_gain_loop(), 2);
    assert_exits(jitkiln("bake", "record", "--arch", device.architecture, "-o", "bundle"), 0);

    cr_assert_eq(unlink(header), 0);
    setenv("CXX", "no-such-compiler", 1);
    jk_context *deployed = start_application((jk_options){
        .device = on_gpu() ? "cuda" : "cpu", .nvrtc_path = scratch_path("none"), .cache_dir = ""});
    assert_ok(jk_add_bundle_file(deployed, scratch_path("bundle")));
    cr_assert_eq(run_gain_loop(), 2);
    cr_assert_eq(stats_of(deployed).bundle_hits, 1);
    assert_fails(prepare_gain_loop(deployed, "float"), JK_ERROR_UNAVAILABLE, "no bundle has loop");
}

Test(command, a_record_from_any_device_bakes_for_several_gpus)
{
    skip_without_nvrtc();
    const char *header = scratch_write("late/gain.h", "#define GAIN 12345");
    start_application((jk_options){.record_path = scratch_path("record")});
    cr_assert_eq(run_gain_loop(), 12345);

    cr_assert_eq(unlink(header), 0);
    scratch_write("bundle", "the old one");
    assert_exits(jitkiln("bake", "record", "-a", "sm_80", "-o", "bundle"), 1);
    assert_contains(err.data, "loop does not compile for sm_80");
    capture("bundle", &out);
    cr_assert_str_eq(out.data, "the old one");

    scratch_write("moved/gain.h", "#define GAIN 12345");
    assert_exits(jitkiln("bake", "record", "-a", "sm_80, 90", "-I", "moved", "-o", "bundle"), 0);
    assert_contains(err.data, "sm_90: compiling 1 to ");
    capture("bundle", &out);

    jk_context *deployed = start_application(
        (jk_options){.architecture = "sm_86", .nvrtc_path = scratch_path("none")});
    assert_ok(jk_add_bundle(deployed, out.data, out.length));
    char *ptx;
    assert_ok(jk_for_ptx(new_loop("result", "result[i] = GAIN;"), 1,
                         JK_ARGS(jk_arg_vector_type("int")), &ptx));
    assert_contains(ptx, ".target sm_80");
    assert_contains(ptx, "12345");
    jk_free(ptx);
}

static int is_nvrtc(struct dl_phdr_info *library, size_t, void *)
{
    return strstr(library->dlpi_name, "libnvrtc") != NULL;
}

static void prepare_or_exit(void)
{
    if (prepare_gain_loop(test_context(), "int") != JK_OK)
        _exit(1);
}

Test(command, a_warm_run_never_loads_nvrtc)
{
    skip_without_nvrtc();
    scratch_write("late/gain.h", "#define GAIN 2");
    jk_context *context = start_application((jk_options){.architecture = "sm_90"});
    cr_assert_eq(await_child(start_child(prepare_or_exit)), 0);

    assert_ok(prepare_gain_loop(context, "int"));
    cr_assert_gt(stats_of(context).disk_hits, 0);
    cr_assert_not(dl_iterate_phdr(is_nvrtc, NULL));
    assert_ok(prepare_gain_loop(context, "float"));
    cr_assert(dl_iterate_phdr(is_nvrtc, NULL));
}
