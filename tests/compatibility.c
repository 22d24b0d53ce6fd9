// A bundle baked by one release must serve in later ones. It finds a program by its identity, and
// then launches an entry point by name. If this test fails, such bundles have been broken: undo the
// change, and leave the values here alone.
#include "support/fixture.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"
#include "cache/record.h"

// The entry point's name, and the size of each of its parameters.
static void describe_entry(const char *ptx, struct text *out)
{
    const char *name = strstr(ptx, ".entry ") + strlen(".entry "), *end = strchr(name, ')');
    text_format(out, "%.*s", (int)strcspn(name, "("), name);
    for (const char *at = name; (at = strstr(at, ".param ")) && at < end; at++) {
        const char *array = memchr(at, '[', strcspn(at, "\n"));
        long bytes =
            array ? strtol(array + 1, NULL, 10) : strtol(strpbrk(at, "123468"), NULL, 10) / 8;
        text_format(out, " %ld", bytes);
    }
}

static void assert_pinned(const char *record_path, char *ptx, const char *expected)
{
    struct text file = {}, found = {};
    struct record record = {};
    assert_ok(file_read(record_path, RECORD_MAX_BYTES, &file));
    assert_ok(record_parse(&record, wire_reader(&file), record_path, &(struct strings){}));
    struct hash identity = record.programs.items[0].program.identity;
    text_format(&found, "%016" PRIx64 "%016" PRIx64 " ", identity.high, identity.low);
    describe_entry(ptx, &found);
    cr_assert_str_eq(found.data, expected, "%s", found.data);
    record_free(&record);
    text_free(&file);
    text_free(&found);
    jk_free(ptx);
}

static const char *start_recording(void)
{
    skip_without_nvrtc();
    const char *path = scratch_path("record");
    use_options((jk_options){.architecture = "sm_90", .record_path = path, .debug = JK_OFF});
    assert_ok(jk_add_code(test_context(), "constexpr int two = 2;"));
    assert_ok(jk_set_constant(test_context(), "gain", JK_ARG(1.0f)));
    return path;
}

Test(compatibility, loop_keeps_its_identity_entry_point_and_parameters)
{
    const char *record = start_recording();
    char *ptx;
    assert_ok(jk_for_ptx(new_loop("a, x", "x[i] *= a;"), 1,
                         JK_ARGS(2.0f, jk_arg_vector_type("float")), &ptx));
    assert_pinned(record, ptx,
                  "235b477e1e5786fade0baab6d7cf8d44 jk_loop_8251728174fa9ce0 16 4 8 8");
}

Test(compatibility, kernel_keeps_its_identity_entry_point_and_parameters)
{
    const char *record = start_recording();
    char *ptx;
    jk_arg x = jk_arg_read_only(jk_arg_vector_type("int"));
    assert_ok(jk_kernel_ptx(new_kernel("c, x, p", "*p = x[c];"),
                            JK_ARGS((char)1, x, jk_arg_type("int *")), &ptx));
    assert_pinned(record, ptx,
                  "2c4f82be54d55b35f8937ea6b492b048 jk_kernel_951da8853a993228 1 8 8 8");
}
