// Files for a test to work with. Criterion gives each test its own process, and so its own folder.
#pragma once

#include <criterion/criterion.h>
#include <string.h>

#include <jitkiln.h>

#define assert_ok(call) cr_assert_eq((call), JK_OK, "%s", jk_last_error())

#define assert_contains(text, part)                                                                \
    cr_assert_not_null(strstr((text), (part)), "no \"%s\" in: %s", (part), (text))

// Asserts that a call fails with `status` and a message that holds `part`.
#define assert_fails(call, status, part)                                                           \
    do {                                                                                           \
        jk_status got_ = (call);                                                                   \
        cr_assert_eq(got_, (status), "status %d: %s", got_, got_ ? jk_last_error() : "");          \
        assert_contains(jk_last_error(), (part));                                                  \
    } while (0)

// The absolute path of `name` in the test's folder, which is removed when the test ends. The string
// lasts until then.
const char *scratch_path(const char *name);

// Writes a file in the test's folder, making the folders on its way, and returns its path.
const char *scratch_write(const char *name, const char *text);

// The absolute path of `name` in the build folder: "tests/fakes/driver.so".
const char *built_path(const char *name);

// The next number of a seeded sequence (SplitMix64), below `bound`.
uint64_t random_below(uint64_t *state, uint64_t bound);
