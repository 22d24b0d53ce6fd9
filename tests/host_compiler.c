#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "compile/host/object.h"
#include "support/cpu.h"
#include "support/fixture.h"

static void add_option(const char *option)
{
    cr_assert(strings_add(&cpu_environment.options, option));
}

static void add_header(const char *name, const char *text)
{
    cr_assert(array_push(&cpu_environment.headers, (struct header){name, text}));
}

static void assert_refused(const char *code, const char *body, const char *place, const char *part)
{
    struct binary *binary;
    assert_fails(cpu_compile_loop(code, body, &binary), JK_ERROR_COMPILE, part);
    const char *message = jk_last_error();
    cr_assert(string_starts_with(message, place), "not at %s: %s", place, message);
    cr_assert(!strstr(message, GENERATED_NAME) && !strstr(message, "jitkiln-") &&
                  !strstr(message, "jk_source"),
              "%s", message);
}

static void check_diagnostics(void)
{
    add_header("odd name.h", "\n\n__device__ int broken = typo;");
    assert_refused("", "int fine;\n\n  *out = typo;",
                   "body:3:10: error: ", "\n    *out = typo;\n           ^");
    assert_refused("#include <odd name.h>", "", "odd name.h:3:25: error: ", "typo");
    assert_refused("#include <absent.h>", "", "code:1:10: error: ", "absent.h");
    assert_refused("struct big { int at[4]; big operator+(); };", "\n__shfl_sync(1, big(), 0);",
                   "body:2:", "at most 8 bytes");
    assert_refused("__device__ int nowhere();", "*out = nowhere();", "sample: error: ", "nowhere");
}

static void check_gpu_only_features(void)
{
    assert_refused("", "int lane;\nasm(\"mov.u32 %0, %%laneid;\" : \"=r\"(lane)); *out = lane;",
                   "body:2:", "inline PTX");
    assert_refused("", "short bits;\nasm(\"mov.b16 %0, 1;\" : \"=h\"(bits)); *out = bits;",
                   "body:2:", "inline PTX");
    assert_refused("", "float x = i;\nasm(\"ex2.approx.f32 %0, %0;\" : \"+f\"(x)); *out = x;", "",
                   "inline PTX");
    assert_refused("", "\nasm volatile(\"bar.sync 0;\");", "", "inline PTX");
    assert_refused("", "*out = tex2D<float>(0, 1, 2);", "body:1:", "textures");
    assert_refused("#include <cub/cub.cuh>", "", "code:1:", "toolkit's libraries");
    assert_refused("#include <mma.h>", "", "code:1:", "tensor cores");
    assert_refused("", "volatile char large[600000]; large[i] = 1;", "", "512 KiB");
}

static void use_clang(void)
{
    static const struct log silent;
    struct compiler *compiler;
    setenv("CXX", "clang++", 1);
    assert_ok(host_compiler_create(&silent, &compiler));
    bool is_missing = compiler->missing;
    compiler->ops->destroy(compiler);
    if (is_missing)
        cr_skip_test("needs clang++");
}

Test(host_compiler, errors_point_at_the_users_text)
{
    check_diagnostics();
}

Test(host_compiler, line_is_quoted_whatever_its_text_is_called)
{
    use_options((jk_options){.device = "cpu"});
    jk_for *loop = new_loop("", "int value = typo;");
    assert_ok(jk_for_set_name(loop, "is \"it\" right?"));
    assert_fails(jk_for_launch_n(loop, 1, NULL, 0), JK_ERROR_COMPILE, "\n  int value = typo;");
}

Test(host_compiler, errors_point_at_the_users_text_in_debug_mode)
{
    setenv("TMPDIR", scratch_path(""), 1);
    cpu_environment.debug = true;
    assert_refused("", "\n*out = typo;", "body:2:8: error: ", "typo");
}

Test(host_compiler, names_what_only_a_gpu_has)
{
    check_gpu_only_features();
}

static void check_overflow(void)
{
    struct cpu_loop loop = cpu_build_loop("", "if (i == 0) out[0] = int(out[0]) / int(out[1]);\n"
                                              "if (i == 1) out[0] %= out[1];\n"
                                              "if (i == 2) out[0] = out[0] * out[1] - -out[1];\n"
                                              "if (i == 3) out[0] = -out[0] + out[1];");
    assert_fails(cpu_run_loop(&loop, 0, 1, (long long[]){INT32_MIN, -1}), JK_ERROR_DEVICE,
                 "body:1: integer division overflows");
    assert_fails(cpu_run_loop(&loop, 1, 1, (long long[]){INT64_MIN, -1}), JK_ERROR_DEVICE,
                 "body:2: integer division overflows");
    long long wraps[] = {INT64_MAX, 2};
    assert_ok(cpu_run_loop(&loop, 2, 1, wraps));
    cr_assert_eq(wraps[0], 0);
    assert_ok(cpu_run_loop(&loop, 3, 1, (long long[]){INT64_MIN, -1}));
    assert_fails(cpu_run_loop(&loop, 1, 1, (long long[]){1, 0}), JK_ERROR_DEVICE,
                 "body:2: integer division by zero");
    cpu_free_loop(&loop);
}

Test(host_compiler, only_a_division_that_overflows_is_an_error)
{
    check_overflow();
}

Test(host_compiler, works_with_clang)
{
    use_clang();
    cr_assert_eq(cpu_evaluate("", "__clang_major__ > 0 && __popc(7 + i) == 3"), 1);
    check_diagnostics();
    check_gpu_only_features();
    check_overflow();
}

Test(host_compiler, warnings_are_kept_unless_disabled)
{
    struct binary *binary;
    assert_ok(cpu_compile_loop("#warning careful", "", &binary));
    cr_assert(string_starts_with(binary->warnings, "code:1:2: warning: "), "%s", binary->warnings);
    binary_release(binary);

    add_option("--disable-warnings");
    assert_ok(cpu_compile_loop("#warning careful", "", &binary));
    cr_assert_str_empty(binary->warnings);
    binary_release(binary);
}

Test(host_compiler, missing_compiler_is_named_when_it_is_needed)
{
    struct binary *binary;
    setenv("CXX", "no-such-compiler -O2", 1);
    assert_fails(cpu_compile_loop("", "", &binary), JK_ERROR_UNAVAILABLE, "`no-such-compiler`");
    setenv("CXX", "false", 1);
    assert_fails(cpu_compile_loop("", "", &binary), JK_ERROR_UNAVAILABLE, "made no code");
}

static struct hash identity_of(const char *command)
{
    static const struct log silent;
    struct compiler *compiler;
    setenv("CXX", command, 1);
    assert_ok(host_compiler_create(&silent, &compiler));
    struct hash identity = compiler->identity;
    compiler->ops->destroy(compiler);
    return identity;
}

Test(host_compiler, identity_follows_the_compiler)
{
    const char *path = scratch_write("my tools/c++", "#!/bin/sh\n");
    cr_assert_eq(chmod(path, 0700), 0);
    struct hash before = identity_of(path);
    cr_assert(hash_equal(before, identity_of(path)));
    scratch_write("my tools/c++", "#!/bin/sh\n# A newer one.\n");
    cr_assert_not(hash_equal(before, identity_of(path)));
    cr_assert_not(hash_equal(identity_of("c++"), identity_of("c++ -O1")));
}

Test(host_compiler, options_are_translated)
{
    const char *options[] = {
        "-DN=5",       "--define-macro=T=short", "-Dwidth=100", "-DGONE", "-UGONE", "--std=c++14",
        "-arch=sm_90", "--maxrregcount=32",      "--fmad=false"};
    for (size_t index = 0; index < COUNT_OF(options); index++)
        add_option(options[index]);
    const char *code = "#include <cuda_fp16.h>\n"
                       "#if defined GONE || __cplusplus != 201402\n#error\n#endif\n"
                       "__device__ volatile float near_one = 1 + 1.0f / 8192;\n"
                       "__device__ bool is_fused() { float x = near_one;\n"
                       "    return x * x - (1 + 1.0f / 4096) != 0 && __shfl_sync(1, 1, 0); }";
    cr_assert_eq(cpu_evaluate(code, "N + sizeof(T) + width + is_fused()"), 107);

    struct binary *binary;
    add_option("--fmad=maybe");
    assert_fails(cpu_compile_loop("", "", &binary), JK_ERROR_ARGUMENT, "`--fmad=maybe`");
}

Test(host_compiler, headers_in_memory_come_before_files)
{
    scratch_write("include/gain.h", "#define GAIN 1");
    scratch_write("include/nested/file.h", "#include \"beside.h\"");
    scratch_write("include/nested/beside.h", "#define BESIDE 10");
    cr_assert(strings_add(&cpu_environment.include_dirs, scratch_path("include")));
    add_header("gain.h", "#define GAIN 2");
    add_header("../up/above.h", "#define ABOVE __popc(7) * 100");
    cr_assert_eq(cpu_evaluate("#include <gain.h>\n#include <nested/file.h>\n"
                              "#include \"../up/above.h\"",
                              "GAIN + BESIDE + ABOVE"),
                 312);

    struct binary *binary;
    add_header("../../../../../../escaped.h", "");
    assert_fails(cpu_compile_loop("", "", &binary), JK_ERROR_ARGUMENT, "escaped.h");
}

Test(host_compiler, ignores_the_hosts_folder_and_signals_and_leaves_no_files)
{
    scratch_write("here/local.h", "");
    cr_assert_eq(chdir(scratch_path("here")), 0);
    cr_assert_eq(mkdir(scratch_path("temporary files"), 0700), 0);
    setenv("TMPDIR", scratch_path("temporary files"), 1);
    setenv("CPATH", scratch_path("here"), 1);
    cr_assert_neq(signal(SIGCHLD, SIG_IGN), SIG_ERR);

    cr_assert_eq(cpu_evaluate("", "char(200)"), -56);
    assert_refused("#include \"local.h\"", "", "code:1:", "local.h");
    cr_assert_eq(rmdir(scratch_path("temporary files")), 0);
}

Test(host_compiler, each_part_of_cuda_comes_when_its_name_is_used)
{
    const char *expressions[] = {
        "atomicInc((unsigned *)out, 0u) * 0 + 1",
        "__ffsll(1)",
        "make_ulonglong4_32a(1, 2, 3, 4).x",
        "cospif(2)",
        "ullmax(0, 1)",
        "normcdf(9.0)",
        "*new (out) int(1)",
        "7 / (i + 7)",
        "7 % (i + 2)",
    };
    for (size_t index = 0; index < COUNT_OF(expressions); index++)
        cr_assert_eq(cpu_evaluate("", expressions[index]), 1, "%s", expressions[index]);
    cr_assert_eq(cpu_evaluate("#define WIDE(type, count) type##count", "sizeof(WIDE(int, 4))"), 16);
}

Test(host_compiler, only_variables_count_as_state)
{
    const struct {
        const char *code, *body;
        bool has_state;
    } cases[] = {
        {"__constant__ int gain; __device__ const char *const names[] = {\"a\", \"bc\"};",
         "__shared__ int tile[8]; tile[i] = gain; *out = names[i][0] / tile[1];", false},
        {"__device__ int total;", "total++;", true},
        {"", "static int calls; *out = calls++;", true},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        struct binary *binary;
        assert_ok(cpu_compile_loop(cases[index].code, cases[index].body, &binary));
        cr_assert_eq(host_has_state(binary), cases[index].has_state, "%s", cases[index].body);
        binary_release(binary);
    }
}

Test(host_compiler, unused_array_survives_in_the_binary)
{
    struct binary *binary;
    const uint64_t expected[] = {0x1122334455667788, 12, 4};
    assert_ok(cpu_compile("",
                          "extern \"C\" __device__ const unsigned long long jk_layout[] = "
                          "{0x1122334455667788, sizeof(float3), alignof(float3)};\n",
                          &binary));
    cr_assert_not_null(memmem(binary->code, binary->code_bytes, expected, sizeof expected));
    binary_release(binary);
}
