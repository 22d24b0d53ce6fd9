// The linker's --wrap sends each call of NAME to __wrap_NAME; make/faults.mk lists the names.
#include "faults.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/types.h>

static _Atomic enum fault armed;
static atomic_size_t countdown, listings;

void fault_arm(enum fault fault, size_t nth)
{
    armed = fault;
    countdown = nth;
}

bool fault_disarm(void)
{
    return atomic_exchange(&countdown, 0) == 0;
}

size_t folder_listings(void)
{
    return listings;
}

static bool is_due(bool allocating)
{
    if (allocating != (armed == FAULT_ALLOCATION))
        return false;
    size_t left = countdown;
    while (left && !atomic_compare_exchange_weak(&countdown, &left, left - 1))
        continue;
    return left == 1;
}

static void strike(void)
{
    if (armed == FAULT_KILL)
        raise(SIGKILL);
    errno = armed == FAULT_ALLOCATION ? ENOMEM : EIO;
}

#define DECLARE(type, name, ...)                                                                   \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

#define UNLESS_DUE(allocating, failure, call) (is_due(allocating) ? (strike(), (failure)) : (call))

#define WRAP(allocating, type, failure, name, arguments, ...)                                      \
    DECLARE(type, name, __VA_ARGS__)                                                               \
    {                                                                                              \
        return UNLESS_DUE(allocating, failure, __real_##name arguments);                           \
    }

WRAP(true, void *, NULL, malloc, (bytes), size_t bytes)
WRAP(true, void *, NULL, calloc, (count, bytes), size_t count, size_t bytes)
WRAP(true, void *, NULL, realloc, (old, bytes), void *old, size_t bytes)
WRAP(true, void *, NULL, reallocarray, (old, count, bytes), void *old, size_t count, size_t bytes)
WRAP(true, char *, NULL, strdup, (string), const char *string)
WRAP(true, char *, NULL, strndup, (string, count), const char *string, size_t count)
WRAP(true, int, -1, vasprintf, (string, form, args), char **string, const char *form, va_list args)

WRAP(false, int, -1, stat, (path, status), const char *path, struct stat *status)
WRAP(false, int, -1, fstat, (file, status), int file, struct stat *status)
WRAP(false, ssize_t, -1, pread, (file, to, count, at), int file, void *to, size_t count, off_t at)
WRAP(false, off_t, -1, lseek, (file, offset, whence), int file, off_t offset, int whence)
WRAP(false, int, -1, ftruncate, (file, length), int file, off_t length)
WRAP(false, int, -1, rename, (from, to), const char *from, const char *to)
WRAP(false, int, -1, unlink, (path), const char *path)
WRAP(false, int, -1, mkdir, (path, mode), const char *path, mode_t mode)

DECLARE(DIR *, opendir, const char *path)
{
    listings++;
    return UNLESS_DUE(false, NULL, __real_opendir(path));
}

DECLARE(int, open, const char *path, int flags, ...)
{
    va_list args;
    va_start(args, flags);
    bool has_mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = has_mode ? va_arg(args, mode_t) : 0;
    va_end(args);
    return UNLESS_DUE(false, -1, __real_open(path, flags, mode));
}

// As in libc, the third argument is read as a pointer whatever the command.
DECLARE(int, fcntl, int file, int command, ...)
{
    va_list args;
    va_start(args, command);
    void *argument = va_arg(args, void *);
    va_end(args);
    return UNLESS_DUE(false, -1, __real_fcntl(file, command, argument));
}

// Linux releases the descriptor even when it reports an error.
DECLARE(int, close, int file)
{
    int result = __real_close(file);
    return UNLESS_DUE(false, -1, result);
}

DECLARE(ssize_t, write, int file, const void *bytes, size_t count)
{
    if (!is_due(false))
        return __real_write(file, bytes, count);
    __real_write(file, bytes, count / 2);
    strike();
    return -1;
}
