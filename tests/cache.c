// Hits and misses, in memory and on disk.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cache/memory.h"
#include "support/rig.h"

#define OUTER "#include <outer.h>\n"

TestSuite(cache, .init = rig_start, .fini = rig_stop);

Test(cache, a_program_comes_from_memory_and_then_from_disk)
{
    rig_obtain("one\n");
    rig_obtain("one\n");
    cr_assert_eq(rig_stats().compiles, 1);
    cr_assert_eq(rig_stats().memory_hits, 1);

    cr_assert_not(rig_compiles_anew("one\n"));
    cr_assert_eq(rig_stats().disk_hits, 1);
    cr_assert(rig_compiles_anew("two\n"));
}

Test(cache, a_second_run_from_another_folder_makes_no_file)
{
    scratch_write("late/outer.h", "");
    rig_obtain(OUTER);
    struct stat before, after;
    cr_assert_eq(stat(rig.settings.dir, &before), 0);

    cr_assert_eq(chdir(scratch_path("late")), 0);
    cr_assert_not(rig_compiles_anew(OUTER));
    cr_assert_eq(stat(rig.settings.dir, &after), 0);
    cr_assert_arr_eq(&before.st_mtim, &after.st_mtim, sizeof after.st_mtim);
    cr_assert_eq(count_matching("cache/*.jitkiln"), 1);
}

Test(cache, another_compiler_target_environment_or_shared_text_misses)
{
    rig_obtain("one\n");
    rig.compiler.identity.low++;
    cr_assert(rig_compiles_anew("one\n"));
    rig.compiler.target = "sm_80";
    cr_assert(rig_compiles_anew("one\n"));
    rig.environment.hash.high++;
    cr_assert(rig_compiles_anew("one\n"));
    cr_assert(strings_add(&rig.compiler.system_dirs, scratch_path("toolkit")));
    cr_assert(rig_compiles_anew("one\n"));
    rig.shared = "shared\n";
    cr_assert(rig_compiles_anew("one\n"));
    assert_contains(rig.logged.data, "sample: its entry on disk does not exist");
    assert_contains(rig.logged.data, "the source of sample:\nshared\none\n");
}

Test(cache, a_nested_header_counts_by_content_whatever_its_size_and_time)
{
    scratch_write("late/outer.h", "#include \"deep/inner.h\"\n");
    rig.header = scratch_write("late/deep/inner.h", "2");
    rig_obtain(OUTER);

    struct stat old;
    cr_assert_eq(stat(rig.header, &old), 0);
    scratch_write("late/deep/inner.h", "3");
    cr_assert_eq(utimensat(AT_FDCWD, rig.header, (struct timespec[]){old.st_atim, old.st_mtim}, 0),
                 0);
    rig_obtain(OUTER);
    assert_contains(rig.logged.data, "deep/inner.h has changed");

    scratch_write("late/deep/inner.h", "3");
    cr_assert_not(rig_compiles_anew(OUTER), "rewriting the same text is no change");
}

Test(cache, only_a_header_earlier_on_the_path_shadows)
{
    rig.header = scratch_write("late/outer.h", "late");
    rig_obtain(OUTER);
    rig.header = scratch_write("early/outer.h", "early");
    cr_assert(rig_compiles_anew(OUTER));
    scratch_write("late/outer.h", "edited");
    cr_assert_not(rig_compiles_anew(OUTER));

    cr_assert_eq(unlink(rig.header), 0);
    rig.header = scratch_path("late/outer.h");
    cr_assert(rig_compiles_anew(OUTER));
}

Test(cache, has_include_flips_both_ways)
{
    const char *own = "#if __has_include(<extra.h>)\n#endif\n";
    rig_obtain(own);
    const char *extra = scratch_write("late/extra.h", "");
    cr_assert(rig_compiles_anew(own));
    cr_assert_not(rig_compiles_anew(own));
    cr_assert_eq(unlink(extra), 0);
    cr_assert(rig_compiles_anew(own));
}

Test(cache, a_program_that_reads_the_clock_is_compiled_afresh)
{
    scratch_write("late/outer.h", "const char *built = __TIME__;\n");
    rig_obtain(OUTER);
    rig_obtain(OUTER);
    cr_assert_eq(rig_stats().compiles, 2);
    assert_contains(rig.logged.data, "outer.h: it uses __DATE__, __TIME__ or __TIMESTAMP__");
    cr_assert_eq(count_matching("cache/*.jitkiln"), 0);
}

static void edit_header(void)
{
    file_replace(rig.header, "edited", 6, 0600);
}

static void edit_header_and_back(void)
{
    edit_header();
    usleep(20000); // Past a tick of the file system's clock.
    file_replace(rig.header, "first", 5, 0600);
}

Test(cache, a_header_edited_during_the_compile_leaves_no_entry)
{
    void (*edits[])(void) = {edit_header, edit_header_and_back};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        rig.header = scratch_write("late/outer.h", "first");
        rig.during_compile = edits[i];
        cr_assert(rig_compiles_anew(OUTER));
        assert_contains(rig.logged.data, "outer.h changed during the compile");
        cr_assert_eq(count_matching("cache/*.jitkiln"), 0);
    }
}

Test(cache, warnings_are_replayed_on_every_hit)
{
    rig.log.verbose = false;
    rig_obtain("WARNING unused\n");
    cr_assert_not(rig_compiles_anew("WARNING unused\n"));
    rig_obtain("WARNING unused\n");
    cr_assert_str_eq(rig.logged.data, "warning: WARNING unused\n\nwarning: WARNING unused\n\n");
}

Test(cache, a_failure_is_reported_and_not_kept)
{
    struct program program = rig_program("ERROR typo\n");
    struct binary *binary;
    assert_fails(cache_obtain(rig.cache, &program, &binary), JK_ERROR_COMPILE, "ERROR typo");
    cr_assert_null(binary);
    cr_assert_eq(count_matching("cache/*.jitkiln"), 0);

    rig_obtain("__DATE__\n");
    cr_assert_str_eq(jk_last_error(), "ERROR typo\n", "a success leaves the last error alone");
}

Test(cache, rebuilding_replaces_what_is_stored)
{
    // The program does not include this file, so only a rebuild can notice it.
    rig.header = scratch_write("unseen", "rejected");
    rig_obtain("one\n");
    scratch_write("unseen", "good");

    struct program program = rig_program("one\n");
    struct binary *binary;
    assert_ok(cache_rebuild(rig.cache, &program, &binary));
    binary_release(binary);
    rig_obtain("one\n");
    cr_assert_not(rig_compiles_anew("one\n"));
}

static void obtain_numbered(int number, int padding_bytes)
{
    char *own = string_format("%*d\n", padding_bytes, number);
    rig_obtain(own);
    free(own);
}

Test(cache, memory_keeps_only_the_programs_used_last)
{
    rig.settings.dir = "";
    rig.log.verbose = false;
    rig_reopen();
    for (int number = 0; number < 2 * MEMORY_MAX_ENTRIES; number++) {
        obtain_numbered(number, 0);
        rig_obtain("favourite\n");
    }
    cr_assert_eq(rig_stats().compiles, 2 * MEMORY_MAX_ENTRIES + 1);
    obtain_numbered(0, 0);
    cr_assert_eq(rig_stats().compiles, 2 * MEMORY_MAX_ENTRIES + 2);
}

Test(cache, memory_is_bounded_in_bytes)
{
    struct memory memory = MEMORY_EMPTY;
    struct entry entry = {manifest_create((struct reader){.at = ""}, NULL),
                          binary_create("", 0, "", "")};
    entry.binary->code_bytes = MEMORY_MAX_BYTES / 3;
    for (uint64_t key = 0; key < 10; key++)
        memory_put(&memory, (struct hash){key, 0}, entry);
    cr_assert_eq(entry.binary->refs, 1 + 3);
    memory_clear(&memory);
    entry_release(&entry);
}
