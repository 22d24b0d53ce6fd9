// The calling thread's last error.
#pragma once

#include <string.h>

#include <jitkiln.h>

#define PRINTF_LIKE(format_at) [[gnu::format(printf, format_at, (format_at) + 1)]]

// For the way through a warm launch, which is to be one straight run of code.
#define USUALLY(condition) __builtin_expect(!!(condition), true)
#define RARELY(condition) __builtin_expect(!!(condition), false)

// Replaces the message. The arguments may point into the message being replaced.
PRINTF_LIKE(1) [[gnu::cold]] void error_set(const char *format, ...);

// Sets the message and yields `status`. A macro, so that static analysis sees the result.
#define fail(status, ...) (error_set(__VA_ARGS__), (status))
#define fail_memory() fail(JK_ERROR_MEMORY, "out of host memory")

// Ends a public function: puts its name before the message of a failure.
#define finish(status) error_finish(__func__, status)

static inline jk_status error_finish(const char *call, jk_status status)
{
    if (status != JK_OK)
        error_set("%s: %s", call, jk_last_error());
    return status;
}

// Takes that name off again, where one public function has called another.
static inline jk_status error_unfinish(jk_status status)
{
    const char *colon = status == JK_OK ? NULL : strstr(jk_last_error(), ": ");
    if (colon && strncmp(jk_last_error(), "jk_", 3) == 0)
        error_set("%s", colon + 2);
    return status;
}

static inline jk_status fail_negative_count(int64_t count)
{
    return fail(JK_ERROR_ARGUMENT, "the count is negative (%lld)", (long long)count);
}

// Makes a public function refuse a NULL pointer by name.
#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return fail(JK_ERROR_ARGUMENT, "%s: `%s` is NULL", __func__, #pointer);                \
    } while (0)

// The same for where a handle or text is to be stored, which stays NULL unless the call succeeds.
#define REQUIRE_OUTPUT(pointer)                                                                    \
    do {                                                                                           \
        REQUIRE(pointer);                                                                          \
        *(pointer) = NULL;                                                                         \
    } while (0)

// Removes the message and hands it over: to carry it to another thread, or to keep it safe from
// clean-up or a best-effort step that may fail. The result may be NULL.
char *error_take(void);

// Makes a taken message the calling thread's, and owns it from here.
void error_restore(char *message);
