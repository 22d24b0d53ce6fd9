#include <dirent.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "compile/nvrtc/pch.h"
#include "support/nvrtc.h"

static int entries_in(const char *folder)
{
    DIR *listing = opendir(folder);
    cr_assert_not_null(listing);
    int count = 0;
    for (struct dirent *entry; (entry = readdir(listing));)
        count += entry->d_name[0] != '.';
    closedir(listing);
    return count;
}

static void use_temporary_folder(void)
{
    assert_ok(folder_create(scratch_path("temporary")));
    setenv("TMPDIR", scratch_path("temporary"), 1);
}

TestSuite(nvrtc_pch, .init = use_temporary_folder);

// A heavy shared text that also reads gain.h.
static void share_gain(const char *gain_header)
{
    need_toolkit_header("cuda/std/limits");
    assert_compiles(
        "#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208\n" KERNEL("") "\n#endif");
    if (!strstr(bench.binary->ptx, ".entry"))
        cr_skip_test("this NVRTC has no precompiled headers");
    scratch_write("include/gain.h", gain_header);
    strings_add(&bench.environment.include_dirs, scratch_path("include"));
    bench.shared = "#include <cuda/std/limits>\n#include <gain.h>";
    bench.dependencies.low = 1;
}

Test(nvrtc_pch, is_used_until_the_dependencies_change)
{
    share_gain("constexpr int gain = 2;");
    assert_compiles("static_assert(gain == 2);");
    assert_contains(text_string(&bench.log), "precompiled the shared text");

    // Only a precompiled header could still know the old value.
    scratch_write("include/gain.h", "constexpr int gain = 3;");
    assert_compiles("static_assert(gain == 2);");
    bench.dependencies.low = 2;
    assert_compiles("static_assert(gain == 3);");
    cr_assert_eq(entries_in(scratch_path("temporary")), 0);
}

Test(nvrtc_pch, changes_neither_code_nor_messages)
{
    share_gain("#warning careful\nconstexpr int gain = 2;");
    const char *text = KERNEL("int idle; *out = max(at, 0ll) * gain;");
    assert_ok(compile_text(text));
    struct binary *with = binary_retain(bench.binary);
    assert_fails(compile_text("int value = typo;"), JK_ERROR_COMPILE, "mine:1:13: error");

    bench.dependencies.low = 0;
    assert_ok(compile_text(text));
    assert_contains(with->warnings, "careful");
    cr_assert_str_eq(with->warnings, bench.binary->warnings);
    cr_assert_str_eq(with->ptx, bench.binary->ptx);
    binary_release(with);
}

Test(nvrtc_pch, outlives_a_forked_child_that_used_and_destroyed_it)
{
    share_gain("constexpr int gain = 2;");
    assert_compiles("");
    scratch_write("include/gain.h", "#error");
    pid_t child = fork();
    if (child == 0) {
        jk_status status = compile_text("static_assert(gain == 2);");
        bench.compiler->ops->destroy(bench.compiler);
        _exit(status);
    }
    int status;
    waitpid(child, &status, 0);
    cr_assert_eq(status, 0);
    assert_compiles("static_assert(gain == 2);");
}

static void *compile_gain(void *status)
{
    struct program program = {.name = "program",
                              .environment = &bench.environment,
                              .shared = bench.shared,
                              .own = "static_assert(gain == 2);",
                              .dependencies = bench.dependencies};
    struct binary *binary;
    *(jk_status *)status = bench.compiler->ops->run(bench.compiler, &program, &binary);
    binary_release(binary);
    return NULL;
}

Test(nvrtc_pch, threads_share_one)
{
    share_gain("constexpr int gain = 2;");
    pthread_t threads[4];
    jk_status statuses[COUNT_OF(threads)];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, compile_gain, &statuses[i]);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        pthread_join(threads[i], NULL);
        cr_assert_eq(statuses[i], JK_OK);
    }
    cr_assert_str_eq(text_string(&bench.log), "program: precompiled the shared text\n");
}

static char *make_sparse_file(void *made, const char *path)
{
    ++*(int *)made;
    assert_ok(file_replace(path, "", 0, 0600));
    cr_assert_eq(truncate(path, 200 << 20), 0);
    return strdup("");
}

static bool obtains(struct pch_store *store, uint64_t key, bool heavy, int *made)
{
    struct pch pch = pch_obtain(store, (struct hash){key, 0}, heavy, make_sparse_file, made);
    bool obtained = pch.path && access(pch.path, R_OK) == 0;
    pch_release(&pch);
    return obtained;
}

Test(nvrtc_pch, store_keeps_the_most_recent_that_fit)
{
    int descriptors = entries_in("/proc/self/fd"), made = 0;
    struct pch_store *store = pch_store_create();
    cr_assert_not(obtains(store, 1, false, &made));
    pch_request(store, (struct hash){1, 0});
    cr_assert(obtains(store, 1, false, &made));

    for (uint64_t key = 2; key <= 20; key++)
        cr_assert(obtains(store, key, true, &made) && obtains(store, 1, false, &made));
    cr_assert_eq(made, 20);
    cr_assert_eq(entries_in("/proc/self/fd"), descriptors + 2);
    pch_store_destroy(store);
    cr_assert_eq(entries_in("/proc/self/fd"), descriptors);
}
