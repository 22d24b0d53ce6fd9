// The cache folder: damage, trust, eviction, other processes and faults.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/thread.h"
#include "support/faults.h"
#include "support/rig.h"

TestSuite(store, .init = rig_start, .fini = rig_stop, .timeout = 120);

static const char *only_entry(void)
{
    struct strings entries = files_matching("cache/*.jitkiln");
    cr_assert_eq(entries.count, 1);
    const char *path = scratch_path(entries.items[0] + strlen(scratch_path("")));
    strings_free(&entries);
    return path;
}

static off_t size_of_matching(const char *pattern)
{
    struct strings paths = files_matching(pattern);
    off_t bytes = 0;
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        bytes += stat(paths.items[i], &status) == 0 ? status.st_size : 0;
    }
    strings_free(&paths);
    return bytes;
}

static void obtain_numbered(size_t number)
{
    char *own = string_format("%3000zu\n", number);
    rig_obtain(own);
    free(own);
}

Test(store, an_entry_cut_short_or_flipped_anywhere_is_replaced)
{
    rig_obtain("one\n");
    const char *path = only_entry();
    struct text good = {};
    assert_ok(file_read(path, SIZE_MAX, &good));

    for (size_t at = 0; at < good.length; at++) {
        assert_ok(file_replace(path, good.data, at, 0600));
        cr_assert(rig_compiles_anew("one\n"), "cut at %zu", at);
        assert_contains(rig.logged.data, at ? "on disk is cut short" : "on disk is empty");

        good.data[at] ^= 4;
        assert_ok(file_replace(path, good.data, good.length, 0600));
        good.data[at] ^= 4;
        cr_assert(rig_compiles_anew("one\n"), "flipped at %zu", at);
        cr_assert_not(rig_compiles_anew("one\n"));
    }
    text_free(&good);
}

Test(store, an_entry_under_another_name_is_not_used)
{
    rig_obtain("one\n");
    const char *first = only_entry();
    cr_assert_eq(rename(first, scratch_path("kept")), 0);
    rig_obtain("two\n");
    cr_assert_eq(rename(scratch_path("kept"), only_entry()), 0);
    cr_assert(rig_compiles_anew("two\n"));
}

Test(store, the_folder_and_its_entries_are_private)
{
    umask(0);
    rig.settings.dir = scratch_path("new/deeper");
    rig_reopen();
    rig_obtain("one\n");
    struct strings paths = files_matching("new/deeper/*");
    cr_assert(strings_add(&paths, rig.settings.dir) && strings_add(&paths, scratch_path("new")));
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        cr_assert_eq(stat(paths.items[i], &status), 0);
        cr_assert_eq(status.st_mode & 077, 0, "%s", paths.items[i]);
    }
    strings_free(&paths);
}

Test(store, what_others_can_write_is_trusted_only_on_request)
{
    rig_obtain("one\n");
    cr_assert_eq(chmod(only_entry(), 0666), 0);
    cr_assert(rig_compiles_anew("one\n"));

    cr_assert_eq(chmod(rig.settings.dir, 0770), 0);
    cr_assert(rig_compiles_anew("one\n"));
    assert_contains(rig.logged.data, "warning: running without a disk cache: other users can");
    rig.settings.shared = true;
    cr_assert_not(rig_compiles_anew("one\n"));
}

Test(store, a_folder_that_another_user_owns_is_not_trusted)
{
    rig_obtain("one\n");
    if (chown(rig.settings.dir, geteuid() + 1, (gid_t)-1) != 0)
        cr_skip_test("only root can give a folder away");
    cr_assert(rig_compiles_anew("one\n"));
    assert_contains(rig.logged.data, "JITKILN_CACHE_SHARED=1");
}

Test(store, the_default_folder_follows_the_environment)
{
    rig.settings.dir = NULL;
    setenv("HOME", scratch_path("home"), 1);
    setenv("XDG_CACHE_HOME", scratch_path("xdg"), 1);
    cr_assert(rig_compiles_anew("one\n"));
    cr_assert_eq(count_matching("xdg/jitkiln/*.jitkiln"), 1);

    setenv("XDG_CACHE_HOME", "relative", 1);
    cr_assert(rig_compiles_anew("one\n"));
    cr_assert_eq(count_matching("home/.cache/jitkiln/*.jitkiln"), 1);

    unsetenv("HOME");
    cr_assert(rig_compiles_anew("one\n"));
    assert_contains(rig.logged.data, "running without a disk cache");
}

Test(store, a_folder_that_cannot_be_made_is_no_error)
{
    scratch_write("file", "");
    rig.settings.dir = scratch_path("file/cache");
    cr_assert(rig_compiles_anew("one\n"));
    assert_contains(rig.logged.data, "file/cache: Not a directory");
}

Test(store, a_folder_deleted_under_a_running_process_is_made_again)
{
    rig_obtain("two\n");
    cr_assert_eq(rename(rig.settings.dir, scratch_path("gone")), 0);
    rig_obtain("one\n");
    cr_assert_not(rig_compiles_anew("one\n"));
}

Test(store, eviction_stays_under_the_limit_and_spares_other_files)
{
    scratch_write("cache/notes.txt", "mine");
    scratch_write("cache/short.jitkiln", "mine");
    scratch_write("cache/0123456789abcdef0123456789abcdef.jitkiln.bak", "mine");
    scratch_write("cache/0123456789abcdef0123456789abcdef.jitkiln/inside", "mine");
    const char *draft = scratch_write("cache/0123456789abcdef0123456789abcdef.jitkiln.1-2.tmp", "");
    rig.settings.max_bytes = 400 << 10;
    rig_reopen();

    size_t listings_before = folder_listings();
    for (size_t number = 0; number < 400; number++) {
        obtain_numbered(number);
        cr_assert_leq(size_of_matching("cache/*"), 400 << 10);
    }
    cr_assert_lt(folder_listings() - listings_before, 400 / 10);
    cr_assert_gt(count_matching("cache/*.jitkiln"), 80);
    cr_assert_eq(size_of_matching("cache/[ns]*") + size_of_matching("cache/*.bak"), 12);
    cr_assert_eq(count_matching("cache/*/inside"), 1);
    cr_assert_neq(access(draft, F_OK), 0);
}

Test(store, a_hit_saves_an_old_entry_from_eviction)
{
    rig.settings.max_bytes = 64 << 10;
    rig_reopen();
    rig_obtain("favourite\n");
    const char *favourite = only_entry();
    for (size_t number = 0; number < 12; number++)
        obtain_numbered(number);
    struct strings entries = files_matching("cache/*.jitkiln");
    for (size_t i = 0; i < entries.count; i++) {
        struct timespec then = {.tv_sec = strcmp(entries.items[i], favourite) == 0 ? 1000 : 2000};
        cr_assert_eq(utimensat(AT_FDCWD, entries.items[i], (struct timespec[]){then, then}, 0), 0);
    }
    strings_free(&entries);

    cr_assert_not(rig_compiles_anew("favourite\n"));
    for (size_t number = 12; number < 20; number++)
        obtain_numbered(number);
    cr_assert_lt(count_matching("cache/*.jitkiln"), 21);
    cr_assert_not(rig_compiles_anew("favourite\n"));
}

Test(store, the_limit_holds_after_the_ledger_is_lost)
{
    rig.settings.max_bytes = 64 << 10;
    rig_reopen();
    for (size_t number = 0; number < 40; number++) {
        obtain_numbered(number);
        cr_assert_leq(count_matching("cache/*.jitkiln"), 16);
        if (number % 5 == 0)
            cr_assert_eq(unlink(scratch_path("cache/jitkiln.usage")), 0);
    }
}

// ---- Other processes ----------------------------------------------------------------------------

static void obtain_or_exit(void)
{
    struct program program = rig_program("one\n");
    struct binary *binary;
    if (cache_obtain(rig.cache, &program, &binary) || strcmp(binary->code, "one\n") != 0)
        _exit(1);
    binary_release(binary);
}

static atomic_int *compiles_in_all;

static void count_and_dawdle(void)
{
    ++*compiles_in_all;
    usleep(200000);
}

Test(store, of_32_cold_processes_one_compiles)
{
    compiles_in_all =
        mmap(NULL, sizeof(atomic_int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    rig.during_compile = count_and_dawdle;
    pid_t children[32];
    for (size_t i = 0; i < COUNT_OF(children); i++)
        children[i] = start_child(obtain_or_exit);
    for (size_t i = 0; i < COUNT_OF(children); i++)
        cr_assert_eq(await_child(children[i]), 0);
    cr_assert_eq(*compiles_in_all, 1);
}

static void *obtain_in_thread(void *unused)
{
    obtain_or_exit();
    return unused;
}

Test(store, of_8_cold_threads_one_compiles)
{
    static atomic_int compiles;
    compiles_in_all = &compiles;
    rig.during_compile = count_and_dawdle;
    pthread_t threads[8];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_ok(thread_start(&threads[i], obtain_in_thread, NULL));
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    cr_assert_eq(*compiles_in_all, 1);
    cr_assert_eq(rig_stats().disk_hits + rig_stats().memory_hits, 7);
}

static void stop_self(void)
{
    raise(SIGSTOP);
}

// Waiting out a holder takes longer than these tests are given.
Test(store, a_stopped_or_killed_compiler_does_not_block_the_others, .timeout = 15)
{
    rig.during_compile = stop_self;
    pid_t child = start_child(obtain_or_exit);
    cr_assert(WIFSTOPPED(await_child(child)));
    rig.during_compile = NULL;
    cr_assert(rig_compiles_anew("one\n"));
    assert_contains(rig.logged.data, "waiting for another");

    kill(child, SIGKILL);
    await_child(child);
    cr_assert_eq(unlink(only_entry()), 0);
    cr_assert(rig_compiles_anew("one\n"));
    cr_assert_null(strstr(rig.logged.data, "waiting for another"));
}

// ---- Faults -------------------------------------------------------------------------------------

#define BUSY_SHARED                                                                                \
    "#include <builtin.h>\n#define NAME(x) <x.h>\n#include NAME(outer)\n"                          \
    "#if __has_include(\"none.h\")\n#endif\n"

// Touches every part of the cache: a header that was edited, a batch, a repeat, a hit, a failure,
// eviction and the record. It may fail, but must never give a wrong binary.
static bool busy_run_is_right(const char *header_text)
{
    if (rig_try_reopen() != JK_OK)
        return true;
    struct program programs[] = {rig_program("a\n"), rig_program("b\n"), rig_program("a\n"),
                                 rig_program("ERROR\n")};
    programs[3].batchable = false;
    bool right = true;
    for (int pass = 0; pass < 2; pass++) {
        struct cache_request requests[COUNT_OF(programs)];
        for (size_t i = 0; i < COUNT_OF(programs); i++)
            requests[i].program = &programs[i];
        cache_obtain_many(rig.cache, requests, COUNT_OF(requests));
        for (size_t i = 0; i < COUNT_OF(programs); i++) {
            const struct binary *binary = requests[i].binary;
            right &= binary ? i != 3 && strstr(binary->code, programs[i].own) &&
                                  strstr(binary->code, header_text)
                            : requests[i].status != JK_OK;
            binary_release(requests[i].binary);
            free(requests[i].message);
        }
    }
    return right;
}

static const char *prepare_busy_run(size_t nth)
{
    static const char *const texts[] = {"// even\n", "// odd\n"};
    rig.shared = BUSY_SHARED;
    rig.settings.max_bytes = 12 << 10;
    rig.settings.record_path = scratch_path("record");
    unlink(rig.settings.record_path);
    rig.header = scratch_write("late/outer.h", texts[nth % 2]);
    return texts[nth % 2];
}

static size_t open_descriptor_count(void)
{
    size_t count = 0;
    for (int descriptor = 0; descriptor < 1024; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

static void fail_each_in_turn(enum fault fault)
{
    size_t nth = 1, descriptors = open_descriptor_count();
    for (bool struck = true; struck; nth++) {
        const char *text = prepare_busy_run(nth);
        fault_arm(fault, nth);
        bool right = busy_run_is_right(text);
        struck = fault_disarm();
        cr_assert(right && busy_run_is_right(text), "fault %zu", nth);
        cr_assert_gt(rig_stats().memory_hits, 0, "fault %zu left the cache unusable", nth);
    }
    cr_assert_gt(nth, 50);
    cr_assert_eq(open_descriptor_count(), descriptors);
}

Test(store, no_failed_allocation_gives_a_wrong_binary)
{
    fail_each_in_turn(FAULT_ALLOCATION);
}

Test(store, no_failed_file_operation_gives_a_wrong_binary)
{
    fail_each_in_turn(FAULT_FILE);
}

Test(store, no_failed_file_operation_fails_a_compile)
{
    size_t nth = 1;
    for (bool struck = true; struck; nth++) {
        char *name = string_format("caches/%zu", nth);
        rig.settings.dir = scratch_path(name);
        free(name);
        fault_arm(FAULT_FILE, nth);
        cr_assert(rig_compiles_anew("#include <none.h>\n"));
        rig_compiles_anew("#include <none.h>\n");
        struck = fault_disarm();
    }
    cr_assert_gt(nth, 20);
}

static size_t fatal_step;

static void run_until_killed(void)
{
    fault_arm(FAULT_KILL, fatal_step);
    _exit(busy_run_is_right(fatal_step % 2 ? "odd" : "even") ? 0 : 1);
}

Test(store, a_writer_killed_at_any_step_harms_nobody)
{
    int status;
    do {
        const char *text = prepare_busy_run(++fatal_step);
        status = await_child(start_child(run_until_killed));
        cr_assert(busy_run_is_right(text), "step %zu", fatal_step);
        cr_assert_gt(rig_stats().memory_hits, 0, "step %zu left the cache unusable", fatal_step);
        cr_assert_leq(size_of_matching("cache/*"), 12 << 10);
    } while (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    cr_assert_eq(status, 0);
    cr_assert_gt(fatal_step, 50);
}
