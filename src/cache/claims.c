#include "cache/claims.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/thread.h"

enum {
    MAX_WAIT_SECONDS = 20,
    POLL_NS = 4 * 1000 * 1000,
    PID_BITS = 23,
    PLACE_BITS = 39,
};

static struct flock range_of(struct hash key, off_t length)
{
    off_t start = (off_t)(key.low >> (64 - PLACE_BITS) << PID_BITS);
    return (struct flock){.l_type = F_WRLCK, .l_start = start, .l_len = length};
}

bool claims_take(struct claims *claims, const struct store *store, struct hash key)
{
    if (!claims->opened) {
        claims->descriptor = store_open_file(store, "jitkiln.lock", O_RDWR);
        claims->opened = claims->descriptor >= 0;
    }
    struct flock range = range_of(key, getpid());
    return !claims->opened || fcntl(claims->descriptor, F_OFD_SETLK, &range) == 0 ||
           (errno != EAGAIN && errno != EACCES);
}

void claims_drop(struct claims *claims)
{
    // Closing would not do: a child that was forked meanwhile shares the descriptor.
    struct flock everything = {.l_type = F_UNLCK};
    if (claims->opened)
        fcntl(claims->descriptor, F_OFD_SETLK, &everything);
}

// As by Ctrl-Z or a debugger. A holder on another machine is mistaken for some local process, which
// at worst costs a compile or the full wait.
static bool is_stopped(off_t pid)
{
    char *path = string_format("/proc/%ld/stat", (long)pid);
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    free(path);
    if (descriptor < 0)
        return false;

    enum { START_BYTES = 64 }; // Enough for "pid (name) state", since names are short.
    struct text start = {};
    char *bytes = text_extend(&start, START_BYTES);
    ssize_t count = bytes ? read(descriptor, bytes, START_BYTES) : 0;
    close(descriptor);
    const char *name_end = count == START_BYTES ? strrchr(bytes, ')') : NULL;
    bool stopped =
        name_end && (string_starts_with(name_end, ") T") || string_starts_with(name_end, ") t"));
    text_free(&start);
    return stopped;
}

void claims_wait(struct claims *claims, struct hash key)
{
    if (!claims->deadline_ns)
        claims->deadline_ns = monotonic_ns() + MAX_WAIT_SECONDS * UINT64_C(1000000000);
    while (monotonic_ns() < claims->deadline_ns) {
        struct flock holder = range_of(key, 1);
        if (fcntl(claims->descriptor, F_OFD_GETLK, &holder) != 0 || holder.l_type == F_UNLCK ||
            is_stopped(holder.l_len))
            return;
        nanosleep(&(struct timespec){.tv_nsec = POLL_NS}, NULL);
    }
}

void claims_close(struct claims *claims)
{
    if (claims->opened)
        close(claims->descriptor);
    *claims = (struct claims){};
}
