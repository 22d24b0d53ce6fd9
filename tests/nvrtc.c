#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "compile/debug_source.h"
#include "compile/nvrtc/load.h"
#include "support/nvrtc.h"

static void add_header(const char *name, const char *text)
{
    cr_assert(array_push(&bench.environment.headers, (struct header){name, text}));
}

static void add_option(const char *option)
{
    cr_assert(strings_add(&bench.environment.options, option));
}

static void add_include_dir(const char *name)
{
    cr_assert(strings_add(&bench.environment.include_dirs, scratch_path(name)));
}

static void target(const char *architecture)
{
    assert_compiles("");
    struct compiler *found = bench.compiler;
    bench.compiler = nvrtc_for(found->path, architecture, 0);
    found->ops->destroy(found);
}

Test(nvrtc, gives_a_cubin_and_ptx)
{
    assert_compiles("float twice(float value) { return 2 * value; }" KERNEL("*out = twice(at);"));
    cr_assert_arr_eq(bench.binary->code, "\177ELF", 4);
    assert_contains(bench.binary->ptx, ".target sm_80");
    assert_contains(bench.binary->ptx, ".entry entry");
}

#if __has_include(<nvrtc.h>)
#include <nvrtc.h>

Test(nvrtc, declarations_match_the_real_header)
{
#define CHECK(result, name, ...)                                                                   \
    cr_assert(_Generic(nvrtc##name, result (*)(__VA_ARGS__): true, default: false), #name);
    NVRTC_ENTRY_POINTS(CHECK)
    cr_assert_eq((int)NVRTC_OK, NVRTC_SUCCESS);
    cr_assert_eq((int)NVRTC_NO_MEMORY, NVRTC_ERROR_OUT_OF_MEMORY);
    cr_assert_eq((int)NVRTC_BAD_OPTION, NVRTC_ERROR_INVALID_OPTION);
    cr_assert_eq((int)NVRTC_BAD_SOURCE, NVRTC_ERROR_COMPILATION);
}
#else
Test(nvrtc, declarations_match_the_real_header)
{
    cr_skip_test("nvrtc.h is not installed");
}
#endif

Test(nvrtc, defaults_are_cxx17_and_exact_arithmetic)
{
    assert_compiles("static_assert(__cplusplus == 201703L);" KERNEL("out[0] /= out[1];"));
    assert_contains(bench.binary->ptx, "div.rn.f32");
}

Test(nvrtc, users_options_win_in_any_spelling)
{
    const char *options[] = {
        "--std=c++14", " -std c++20\r\n",        "-arch=compute_86", "-D ONE=1",
        "-DTWO=1 + 1", "--define-macro=THREE=3", "-default-device",  "",
        "-fmad=true",  "--fmad = false"};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        add_option(options[i]);
    assert_compiles("static_assert(__cplusplus == 202002L && ONE + TWO == THREE);" KERNEL(
        "out[0] = out[1] * out[2] + out[3];"));
    assert_contains(bench.binary->ptx, ".target sm_86");
    cr_assert_null(strstr(bench.binary->ptx, "fma"));
}

Test(nvrtc, bad_option_is_named)
{
    add_option("--no-such-thing");
    assert_fails(compile_text(""), JK_ERROR_COMPILE,
                 "program: error: unrecognized option --no-such");
}

Test(nvrtc, options_are_held_back_from_releases_that_lack_them)
{
    const struct {
        int version;
        bool minimal, no_cache;
    } releases[] = {
        {1202, false, false}, {1204, true, false}, {1208, true, false}, {1209, true, true}};
    for (size_t i = 0; i < COUNT_OF(releases); i++) {
        struct strings options = {};
        struct nvrtc_choices choices = {.version = releases[i].version, .minimal = true};
        assert_ok(nvrtc_options(&choices, &bench.environment, &options));
        cr_assert_eq(strings_contain(&options, "--minimal"), releases[i].minimal);
        cr_assert_eq(strings_contain(&options, "--no-cache"), releases[i].no_cache);
        strings_free(&options);
    }
}

Test(nvrtc, textures_and_runtime_types_compile)
{
    assert_compiles(KERNEL("*out = tex1Dfetch<float>((cudaTextureObject_t)at, 0) + cudaSuccess;"));
    assert_contains(bench.binary->ptx, "tex.1d");
}

Test(nvrtc, newer_gpu_gets_ptx_for_the_newest_known)
{
    target("sm_990");
    assert_compiles(KERNEL("*out = 1;"));
    long architecture = strtol(strstr(bench.binary->ptx, ".target sm_") + 11, NULL, 10);
    cr_assert(architecture >= 90 && architecture < 990);
}

Test(nvrtc, gpu_between_two_known_ones_gets_code_for_the_lower)
{
    target("sm_83");
    assert_compiles(KERNEL("*out = 1;"));
    assert_contains(bench.binary->ptx, ".target sm_80");
}

Test(nvrtc, older_gpu_is_refused_with_both_versions)
{
    target("sm_35");
    assert_fails(compile_text(""), JK_ERROR_UNAVAILABLE, "sm_35 is too old for NVRTC 1");
    assert_contains(jk_last_error(), "which starts at sm_");
}

Test(nvrtc, malformed_architecture_is_refused)
{
    const char *names[] = {"", "90", "sm_", "sm_9", "sm_90x", "sm_90 -G", "compute_90", "sm_00"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct compiler *compiler;
        assert_fails(
            nvrtc_compiler_create(&(struct nvrtc_settings){.architecture = names[i]}, &compiler),
            JK_ERROR_ARGUMENT, "not of the form sm_90");
    }
}

Test(nvrtc, working_folder_is_never_searched)
{
    scratch_write("here/stray.h", "");
    cr_assert_eq(chdir(scratch_path("here")), 0);
    add_header("memory.h", "#include \"stray.h\"");
    assert_fails(compile_text("#include \"stray.h\""), JK_ERROR_COMPILE, "mine:1:");
    assert_fails(compile_text("#include <memory.h>"), JK_ERROR_COMPILE, "memory.h:1:");
    bench.shared = "#include \"stray.h\"";
    assert_fails(compile_text(""), JK_ERROR_COMPILE, "cannot open source file \"stray.h\"");
}

Test(nvrtc, header_finds_its_neighbour_first)
{
    scratch_write("include/deep/outer.h", "#include \"inner.h\"");
    scratch_write("include/deep/inner.h", "#define WHICH 1");
    scratch_write("include/inner.h", "#define WHICH 2");
    add_include_dir("include");
    assert_compiles("#include <deep/outer.h>\nstatic_assert(WHICH == 1);");
}

Test(nvrtc, users_header_hides_a_built_in_one_and_a_file)
{
    scratch_write("include/gain.h", "#error");
    add_include_dir("include");
    add_header("gain.h", "#pragma once\nconstexpr int gain = 2;");
    add_header("limits", "constexpr int limit = 3; // No newline");
    assert_compiles("#include <gain.h>\n#include \"gain.h\"\n#include <limits>\n"
                    "static_assert(gain * limit == 6);");
}

Test(nvrtc, headers_from_a_windows_editor_work)
{
#define MARK "\xEF\xBB\xBF"
    scratch_write("include/a/outer.h",
                  MARK "#include \"config.h\"\r\n#include \"../b/other.h\"\r\n");
    scratch_write("include/a/config.h", MARK "#pragma once\r\nconstexpr int one = \\\r\n1;\r\n");
    scratch_write("include/b/other.h", "#include \"config.h\"\n#include <a/config.h>\n");
    scratch_write("include/b/config.h", "constexpr int two = 2;");
    scratch_write("include/typo.h", MARK "\r\nint typo = nothing;\r\n");
    add_include_dir("include");
    assert_compiles("#include <a/outer.h>\nstatic_assert(one + two == 3);");
    assert_fails(compile_text("#include <typo.h>"), JK_ERROR_COMPILE, "include/typo.h:2:12: error");
}

Test(nvrtc, debug_code_names_a_file_that_holds_the_users_text)
{
    setenv("TMPDIR", scratch_path("temporary"), 1);
    bench.environment.debug = true;
    const char *text = "#ifdef JK_DEBUG\n" KERNEL("*out = 1;") "\n#endif";
    assert_compiles(text);

    const char *start = strstr(bench.binary->ptx, scratch_path("temporary"));
    cr_assert_not_null(start, "%s", bench.binary->ptx);
    char *path = strndup(start, strcspn(start, "\""));
    struct text saved = {};
    assert_ok(file_read(path, 1000, &saved));
    cr_assert(string_starts_with(saved.data, text));
    free(path);
    text_free(&saved);

    cr_assert_eq(compile_text("int value = typo;"), JK_ERROR_COMPILE);
    cr_assert(string_starts_with(jk_last_error(), "mine:1:13: "), "%s", jk_last_error());
}

Test(nvrtc, debug_source_stays_inside_its_folder)
{
    const char *source = "#line 1 \"../../escaped\"\nint value;\n";
    struct text relocated = {};
    debug_source_save(scratch_path("source"), source, &relocated);
    cr_assert_str_eq(relocated.data, source);
    cr_assert_neq(access(scratch_path("escaped"), F_OK), 0);
    text_free(&relocated);
}

Test(nvrtc, only_variables_count_as_state)
{
    const struct {
        const char *text;
        bool has_state;
    } cases[] = {
        {KERNEL("assert(at); printf(\"%f\", sin((double)*out));"), false},
        {"__constant__ float gain; __device__ int unused;" KERNEL("*out = gain;"), false},
        {KERNEL("__shared__ float tile[8]; tile[at] = 1; __syncthreads(); *out = *tile;"), false},
        {KERNEL("static int calls; *out = calls++;"), true},
        {"__device__ int counts[4] = {1};" KERNEL("*out = counts[at]++;"), true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_compiles(cases[i].text);
        cr_assert_eq(bench.compiler->ops->has_state(bench.binary), cases[i].has_state, "%s",
                     cases[i].text);
    }
}

static void on_signal(int, siginfo_t *, void *) {}

Test(nvrtc, leaves_the_process_as_it_was)
{
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = 1 << 20;
    cr_assert_eq(setrlimit(RLIMIT_STACK, &stack), 0);
    cr_assert_not_null(setlocale(LC_ALL, "C.UTF-8"));
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGINT, &action, NULL);

    assert_compiles(KERNEL("*out = 1.5f;"));

    getrlimit(RLIMIT_STACK, &stack);
    cr_assert_eq(stack.rlim_cur, 1 << 20);
    cr_assert_str_eq(setlocale(LC_ALL, NULL), "C.UTF-8");
    sigaction(SIGINT, NULL, &action);
    cr_assert_eq(action.sa_sigaction, on_signal);
    cr_assert_eq(action.sa_flags & (SA_SIGINFO | SA_ONSTACK | SA_RESTART), SA_SIGINFO | SA_ONSTACK);
    cr_assert_null(dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD));
}

static void *compile_deep_template(void *status)
{
    *(jk_status *)status =
        compile_text("template <int depth> struct deep : deep<depth - 1> {};"
                     "template <> struct deep<0> {}; static_assert(sizeof(deep<150>) == 1);");
    return NULL;
}

Test(nvrtc, compiles_from_a_tiny_stack)
{
    assert_compiles("");
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 10);
    pthread_t thread;
    jk_status status;
    cr_assert_eq(pthread_create(&thread, &attributes, compile_deep_template, &status), 0);
    pthread_join(thread, NULL);
    cr_assert_eq(status, JK_OK);
}

Test(nvrtc, forked_child_compiles)
{
    assert_compiles(KERNEL("*out = 1;"));
    pid_t child = fork();
    if (child == 0)
        _exit(compile_text(KERNEL("*out = 2;")));
    int status;
    waitpid(child, &status, 0);
    cr_assert_eq(status, 0);
}

static size_t resident_bytes(void)
{
    FILE *sizes = fopen("/proc/self/statm", "re");
    cr_assert_not_null(sizes);
    size_t pages;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the kernel wrote it.
    cr_assert_eq(fscanf(sizes, "%*u %zu", &pages), 1);
    fclose(sizes);
    return pages * (size_t)getpagesize();
}

Test(nvrtc, memory_levels_off)
{
    if (dlsym(RTLD_DEFAULT, "__asan_init") || dlsym(RTLD_DEFAULT, "__tsan_init"))
        cr_skip_test("the sanitizer's own memory grows with each compile");
    size_t settled_bytes = 0;
    for (int pair = 0; pair < 250; pair++) {
        settled_bytes = pair == 50 ? resident_bytes() : settled_bytes;
        assert_compiles(KERNEL("*out = at;"));
        cr_assert_eq(compile_text(KERNEL("*out = typo;")), JK_ERROR_COMPILE);
    }
    cr_assert_lt(resident_bytes(), settled_bytes + (4 << 20), "%zu",
                 resident_bytes() - settled_bytes);
}
