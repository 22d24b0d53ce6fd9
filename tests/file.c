#include "base/file.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/faults.h"
#include "support/rig.h"

Test(file, reading_refuses_what_is_too_large_or_no_regular_file)
{
    const char *path = scratch_write("five", "12345");
    struct text contents = {};
    assert_fails(file_read(path, 4, &contents), JK_ERROR_LIMIT, "limit of 4 bytes");
    assert_fails(file_read(scratch_path(""), 5, &contents), JK_ERROR_FILE, "Is a directory");
    cr_assert_eq(mkfifo(scratch_path("pipe"), 0600), 0);
    assert_fails(file_read(scratch_path("pipe"), 5, &contents), JK_ERROR_FILE, "Not a regular");
    assert_ok(file_read(path, 5, &contents));
    cr_assert_str_eq(contents.data, "12345");
    text_free(&contents);
}

Test(file, a_failed_replacement_leaves_the_old_file_and_no_other)
{
    const char *path = scratch_write("kept", "old");
    for (size_t nth = 1, struck = true; struck; nth++) {
        fault_arm(FAULT_FILE, nth);
        jk_status status = file_replace(path, "new", 3, 0600);
        struck = fault_disarm();
        cr_assert_eq(status, struck ? JK_ERROR_FILE : JK_OK);

        struct text contents = {};
        assert_ok(file_read(path, SIZE_MAX, &contents));
        cr_assert_str_eq(contents.data, struck ? "old" : "new");
        cr_assert_eq(count_matching("*"), 1);
        text_free(&contents);
    }
}

Test(file, a_relative_path_starts_at_the_working_folder)
{
    assert_ok(folder_create(scratch_path("a/b/")));
    cr_assert_eq(chdir(scratch_path("a/b")), 0);
    char *absolute;
    assert_ok(path_absolute("c.h", &absolute));
    assert_contains(absolute, "/a/b/c.h");
    cr_assert_eq(*absolute, '/');
    free(absolute);
}
