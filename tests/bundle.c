// Records and bundles, below the public API. tests/command.c has them from end to end.
#include "cache/bundle.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "cache/dependencies.h"
#include "cache/record.h"
#include "support/faults.h"
#include "support/rig.h"

#define GAIN "#include <gain.h>\n"

static struct bundle_writer writer;
static struct text file;
static struct record record;

TestSuite(bundle, .init = rig_start, .fini = rig_stop);

// Written from docs/bundles.md without the library. It must open in every release.
static const char VERSION_1[] =
    "4a4b42554e444c4501000000000000008f000000000000000100000000000000060000000000000063756269"
    "6e000003000000000000007074780007000000000000006361726566756c0000000000000000000001000000"
    "00000000010000000000000002000000000000000500000000000000736d5f38300003000000000000006f6c"
    "64000000000000000000100000000000000074a3cca8554c0a4b7914d38006d95c32001cab59b8c092ece54b"
    "8e20ec2927950e";

static void load_version_1(void)
{
    for (const char *at = VERSION_1; *at; at += 2) {
        char byte = (char)strtol((char[]){at[0], at[1], '\0'}, NULL, 16);
        text_add_bytes(&file, &byte, 1);
    }
}

// Its binary's code is the name of its target.
static void bake(const char *own, const char *target)
{
    struct memory known = MEMORY_EMPTY;
    struct program program = rig_program(own);
    struct manifest *manifest;
    assert_ok(dependencies_find(&known, &rig.compiler, &program, WITH_TOOLKIT, &manifest));
    struct binary *binary = binary_create(target, strlen(target) + 1, "", "");
    bundle_writer_add(&writer, &program, target, binary, manifest);
    binary_release(binary);
    manifest_release(manifest);
    memory_clear(&known);

    text_free(&file);
    assert_ok(bundle_writer_finish(&writer, &file));
}

// The code that a new cache with the bundle gives for the program, or its error.
static const char *served(const char *own)
{
    static char *code;
    rig.settings.dir = "";
    rig_reopen();
    assert_ok(cache_add_bundle(rig.cache, file.data, file.length));
    struct program program = rig_program(own);
    struct binary *binary;
    free(code);
    code = strdup(cache_obtain(rig.cache, &program, &binary) ? jk_last_error() : binary->code);
    binary_release(binary);
    return code;
}

Test(bundle, version_1_still_opens)
{
    load_version_1();
    scratch_write("late/gain.h", "#define GAIN 2\n");
    assert_ok(cache_add_bundle(rig.cache, file.data, file.length));
    text_free(&file);

    struct program program = rig_program(GAIN);
    program.identity = (struct hash){1, 2};
    struct binary *binary;
    assert_ok(cache_obtain(rig.cache, &program, &binary));
    cr_assert_str_eq(binary->code, "cubin");
    cr_assert_str_eq(binary->ptx, "ptx");
    assert_contains(rig.logged.data, "warning: careful");
    cr_assert_eq(rig_stats().bundle_hits, 1);
    binary_release(binary);
}

Test(bundle, damage_anywhere_is_refused)
{
    load_version_1();
    for (size_t at = 0; at < file.length; at++) {
        assert_fails(cache_add_bundle(rig.cache, file.data, at), JK_ERROR_FILE, "the bundle is");
        file.data[at] ^= 1;
        assert_fails(cache_add_bundle(rig.cache, file.data, file.length), JK_ERROR_FILE,
                     "the bundle is");
        file.data[at] ^= 1;
    }
    assert_fails(cache_add_bundle(rig.cache, file.data, file.length + 1), JK_ERROR_FILE,
                 "bytes after its end");
    assert_fails(cache_add_bundle_file(rig.cache, scratch_write("notes", "these are my notes")),
                 JK_ERROR_FILE, "notes is some other kind of file");
    assert_fails(cache_add_bundle_file(rig.cache, scratch_path("none")), JK_ERROR_FILE,
                 "none: No such file");
}

Test(bundle, a_later_format_is_named_as_such)
{
    wire_seal(&file, wire_begin(&file, (struct wire_format){"JKBUNDLE", 2}));
    assert_fails(cache_add_bundle(rig.cache, file.data, file.length), JK_ERROR_FILE,
                 "a format that this release of jitkiln does not know");
}

Test(bundle, the_newest_target_that_can_run_serves)
{
    const char *baked[] = {"sm_86", "sm_80", "sm_90a", "sm_100f", "cpu"};
    for (size_t i = 0; i < COUNT_OF(baked); i++)
        bake("compiled", baked[i]);

    static const struct {
        char *wanted, *served;
    } cases[] = {
        {"sm_80", "sm_80"},  {"sm_89", "sm_86"},    {"sm_90", "sm_90a"}, {"sm_103", "sm_100f"},
        {"sm_120", "sm_86"}, {"sm_75", "compiled"}, {"cpu", "cpu"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig.compiler.target = cases[i].wanted;
        cr_assert_str_eq(served("compiled"), cases[i].served);
    }
}

Test(bundle, a_missing_program_compiles_or_names_the_bundle)
{
    bake("one", "sm_80");
    cr_assert_str_eq(served("two"), "two");
    rig.compiler.missing = "no NVRTC";
    cr_assert_str_eq(served("one"), "sm_80");
    assert_contains(served("two"), "no NVRTC\nIt had to be compiled because no bundle has sample");
}

Test(bundle, header_files_may_be_missing_or_moved_but_not_different)
{
    const char *baked_from = scratch_write("late/gain.h", "2");
    bake(GAIN, "sm_90");
    cr_assert_eq(unlink(baked_from), 0);
    cr_assert_str_eq(served(GAIN), "sm_90");
    scratch_write("early/gain.h", "2");
    cr_assert_str_eq(served(GAIN), "sm_90");

    scratch_write("early/gain.h", "3");
    cr_assert_str_eq(served(GAIN), GAIN);
    assert_contains(rig.logged.data, "warning: the bundle has sample, but not from");
    rig.compiler.missing = "no NVRTC";
    assert_contains(served(GAIN), "early/gain.h as it is now");
}

Test(bundle, another_toolkit_does_not_matter)
{
    cr_assert(strings_add(&rig.compiler.system_dirs, scratch_path("toolkit")));
    scratch_write("toolkit/gain.h", "2");
    bake(GAIN, "sm_90");
    scratch_write("toolkit/gain.h", "3");
    cr_assert_str_eq(served(GAIN), "sm_90");
}

Test(bundle, a_rebuilt_binary_takes_the_place_of_the_baked_one)
{
    bake("one", "sm_90");
    cr_assert_str_eq(served("one"), "sm_90");
    struct program program = rig_program("one");
    struct binary *binary;
    assert_ok(cache_rebuild(rig.cache, &program, &binary));
    binary_release(binary);
    rig_obtain("one");
}

Test(bundle, no_failed_allocation_serves_stale_code)
{
    scratch_write("late/gain.h", "2");
    bake(GAIN, "sm_90");
    bake(GAIN, "sm_80");
    scratch_write("late/gain.h", "3");
    rig.settings.dir = "";
    struct program program = rig_program(GAIN);
    for (size_t nth = 1, struck = true; struck; nth++) {
        rig_reopen();
        struct binary *binary = NULL;
        fault_arm(FAULT_ALLOCATION, nth);
        jk_status status = cache_add_bundle(rig.cache, file.data, file.length);
        if (status == JK_OK)
            status = cache_obtain(rig.cache, &program, &binary);
        struck = fault_disarm();
        cr_assert(status ? struck && status == JK_ERROR_MEMORY : strcmp(binary->code, GAIN) == 0);
        binary_release(binary);
    }
}

// ---- Records ------------------------------------------------------------------------------------

static void start_recording(void)
{
    rig.settings.record_path = scratch_path("record");
    rig_reopen();
}

static void read_record(void)
{
    record_free(&record);
    text_free(&file);
    assert_ok(file_read(rig.settings.record_path, SIZE_MAX, &file));
    assert_ok(record_parse(&record, wire_reader(&file), "record", &(struct strings){}));
}

Test(bundle, a_record_holds_all_of_a_program)
{
    cr_assert(array_push(&rig.environment.headers, (struct header){"mine.h", "text"}));
    cr_assert(strings_add(&rig.environment.options, "-DN=5"));
    rig.environment.debug = true;
    rig.shared = "shared\n";
    cr_assert_not(cache_is_recording(rig.cache));
    start_recording();
    cr_assert(cache_is_recording(rig.cache));
    rig_obtain("one\n");

    read_record();
    cr_assert_eq(record.programs.count, 1);
    const struct program *program = &record.programs.items[0].program;
    cr_assert_str_eq(program->name, "sample");
    cr_assert_str_eq(program->shared, "shared\n");
    cr_assert_str_eq(program->own, "one\n");
    cr_assert(hash_equal(program->identity, rig_program("one\n").identity));
    cr_assert(program->batchable && program->environment->debug);
    cr_assert_str_eq(program->environment->headers.items[0].text, "text");
    cr_assert_str_eq(program->environment->options.items[0], "-DN=5");
    cr_assert_str_eq(program->environment->include_dirs.items[1], scratch_path("late"));
}

static void record_twenty(void)
{
    rig_try_reopen();
    for (int number = 0; number < 20; number++) {
        char *own = string_format("%d\n", number);
        struct program program = rig_program(own);
        cache_record(rig.cache, &program);
        free(own);
    }
}

Test(bundle, a_record_survives_many_processes_and_does_not_grow_with_runs)
{
    start_recording();
    pid_t children[8];
    for (size_t i = 0; i < COUNT_OF(children); i++)
        children[i] = start_child(record_twenty);
    for (size_t i = 0; i < COUNT_OF(children); i++)
        cr_assert_eq(await_child(children[i]), 0);
    read_record();
    cr_assert_eq(record.programs.count, 20);
    cr_assert_eq(record.damaged_count, 0);

    size_t bytes = file.length;
    record_twenty();
    read_record();
    cr_assert_eq(file.length, bytes);
}

Test(bundle, a_record_cut_anywhere_is_made_whole_by_the_next_run)
{
    start_recording();
    rig_obtain("one\n");
    read_record();
    for (size_t bytes = file.length; bytes-- > 0;) {
        cr_assert_eq(truncate(rig.settings.record_path, (off_t)bytes), 0);
        rig_compiles_anew("one\n");
        read_record();
        cr_assert_eq(record.programs.count, 1, "cut at %zu", bytes);
    }
}

Test(bundle, a_file_that_is_no_record_is_left_alone)
{
    rig.settings.record_path = scratch_write("thesis", "Chapter 1");
    assert_fails(rig_try_reopen(), JK_ERROR_FILE, "thesis is not a jitkiln record");
    assert_ok(file_read(rig.settings.record_path, SIZE_MAX, &file));
    cr_assert_str_eq(file.data, "Chapter 1");

    rig.settings.record_path = scratch_path("no/folder");
    assert_fails(rig_try_reopen(), JK_ERROR_FILE, "cannot open the record");
}
