// Whole files and folders. A call that fails with JK_ERROR_FILE names the path and the cause in its
// message.
#pragma once

#include <sys/types.h>

#include "base/text.h"

// Adds the contents of a regular file of at most `max_bytes` to `contents`, which the caller frees
// whatever the outcome.
jk_status file_read(const char *path, size_t max_bytes, struct text *contents);

// Creates or replaces `path` by renaming a finished file onto it, so that a reader sees either the
// old contents or the new. The umask applies to `mode`.
jk_status file_replace(const char *path, const void *bytes, size_t count, mode_t mode);

// What file_replace adds to `path` for the unfinished file, which a killed process leaves behind.
#define FILE_DRAFT_PATTERN ".*-*.tmp"

// Makes a folder and those above it. The ones that it makes are private to the user.
jk_status folder_create(const char *path);

// `path` as seen from the working folder, with links left as they are. It need not exist.
jk_status path_absolute(const char *path, char **absolute);

// The calls below leave the last error alone, for work whose failure is no error. They return 0 or
// an errno value: EFBIG past `max_bytes`, and EISDIR or ENODEV for what is not a regular file.

int file_try_read(const char *path, size_t max_bytes, struct text *contents);
int file_try_read_open(int descriptor, size_t offset, size_t max_bytes, struct text *contents);
int file_try_write_open(int descriptor, const void *bytes, size_t count);
int file_try_replace(const char *path, const void *bytes, size_t count, mode_t mode);
int folder_try_create(const char *path);

// Fails with "cannot `action` `path`" and the reason, or succeeds if `error` is 0.
jk_status file_status(int error, const char *action, const char *path);
