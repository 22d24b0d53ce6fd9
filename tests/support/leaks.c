// Makes a leak fail the sanitized suite. The check runs as a test's process exits, when Criterion
// has already counted the test as passed, so its findings go to the runner through a file.
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text.h"

#define FINDINGS_VARIABLE "JITKILN_TEST_FINDINGS"

static int findings = -1;

ReportHook(PRE_ALL)(struct criterion_test_set *)
{
    findings = memfd_create("findings", MFD_CLOEXEC);
    char *path = string_format("/proc/%d/fd/%d", getpid(), findings);
    setenv(FINDINGS_VARIABLE, path, 1);
    free(path);
}

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    if (lseek(findings, 0, SEEK_END) > 0) {
        fputs("The sanitizer's reports above count as a failure.\n", stderr);
        stats->tests_failed++;
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's names
#define HOOK [[gnu::visibility("default")]]
HOOK void __sanitizer_report_error_summary(const char *summary);
HOOK const char *__lsan_default_suppressions(void);
HOOK const char *__lsan_default_options(void);
HOOK int __lsan_is_turned_off(void);

void __sanitizer_report_error_summary(const char *summary)
{
    fprintf(stderr, "%s\n", summary);
    const char *path = getenv(FINDINGS_VARIABLE);
    if (path)
        (void)!truncate(path, 1);
}

// NVIDIA's compilers lose a little memory of their own.
const char *__lsan_default_suppressions(void)
{
    return "leak:libnvrtc.so\nleak:libnvJitLink.so\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}

// Only in the runner, which runs no test, and where Criterion now and then loses a block of its
// own.
int __lsan_is_turned_off(void)
{
    return findings >= 0;
}
// NOLINTEND(bugprone-reserved-identifier)
