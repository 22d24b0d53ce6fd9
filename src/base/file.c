#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/thread.h"

int file_try_read_open(int descriptor, size_t offset, size_t max_bytes, struct text *contents)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
    if ((uint64_t)status.st_size > max_bytes)
        return EFBIG;

    size_t size = (size_t)status.st_size, left = size > offset ? size - offset : 0;
    char *at = text_extend(contents, left);
    if (!at)
        return ENOMEM;
    int error = 0;
    while (left && !error) {
        ssize_t got = pread(descriptor, at, left, (off_t)(size - left));
        if (got == 0)
            break; // It has shrunk meanwhile.
        if (got > 0)
            at += got, left -= (size_t)got;
        else if (errno != EINTR)
            error = errno;
    }
    contents->length -= left;
    *at = '\0';
    return error;
}

int file_try_read(const char *path, size_t max_bytes, struct text *contents)
{
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return errno;
    int error = file_try_read_open(descriptor, 0, max_bytes, contents);
    close(descriptor);
    return error;
}

int file_try_write_open(int descriptor, const void *bytes, size_t count)
{
    for (const char *at = bytes; count;) {
        ssize_t written = write(descriptor, at, count);
        if (written >= 0)
            at += written, count -= (size_t)written;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

static int write_new(const char *path, const void *bytes, size_t count, mode_t mode)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0)
        return errno;
    int error = file_try_write_open(descriptor, bytes, count);
    // NFS reports a full disk only now.
    return close(descriptor) != 0 && !error ? errno : error;
}

int file_try_replace(const char *path, const void *bytes, size_t count, mode_t mode)
{
    char *draft = string_format("%s.%x-%" PRIx64 ".tmp", path, gettid(), monotonic_ns());
    if (!draft)
        return ENOMEM;
    int error = write_new(draft, bytes, count, mode);
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        unlink(draft);
    free(draft);
    return error;
}

int folder_try_create(const char *path)
{
    if (mkdir(path, 0700) == 0 || errno == EEXIST)
        return 0;
    const char *slash = strrchr(path, '/');
    if (errno != ENOENT || !slash || slash == path)
        return errno;

    char *parent = strndup(path, (size_t)(slash - path));
    int error = parent ? folder_try_create(parent) : ENOMEM;
    free(parent);
    if (!error && mkdir(path, 0700) != 0 && errno != EEXIST)
        error = errno;
    return error;
}

jk_status file_status(int error, const char *action, const char *path)
{
    if (!error)
        return JK_OK;
    if (error == ENOMEM)
        return fail_memory();
    return fail(JK_ERROR_FILE, "cannot %s %s: %s", action, path,
                error == ENODEV ? "Not a regular file" : strerror(error));
}

jk_status file_read(const char *path, size_t max_bytes, struct text *contents)
{
    int error = file_try_read(path, max_bytes, contents);
    if (error == EFBIG)
        return fail(JK_ERROR_LIMIT, "%s is over the limit of %zu bytes", path, max_bytes);
    return file_status(error, "read", path);
}

jk_status file_replace(const char *path, const void *bytes, size_t count, mode_t mode)
{
    return file_status(file_try_replace(path, bytes, count, mode), "write", path);
}

jk_status folder_create(const char *path)
{
    return file_status(folder_try_create(path), "create the folder", path);
}

jk_status path_absolute(const char *path, char **absolute)
{
    *absolute = NULL;
    if (*path == '/') {
        *absolute = strdup(path);
    } else {
        char *folder = getcwd(NULL, 0);
        if (!folder)
            return file_status(errno, "find the working folder for", path);
        *absolute = string_format("%s/%s", folder, path);
        free(folder);
    }
    return *absolute ? JK_OK : fail_memory();
}
