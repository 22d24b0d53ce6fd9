#include "cache/manifest.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/file.h"

enum {
    MAX_HEADER_BYTES = 256 << 20,
    // A file younger than this could be written again within the same tick of its file system.
    SETTLED_SECONDS = 3,
};

static struct hash stamp_of(const struct stat *status)
{
    uint64_t facts[] = {status->st_dev,         status->st_ino,          status->st_size,
                        status->st_mtim.tv_sec, status->st_mtim.tv_nsec, status->st_ctim.tv_sec,
                        status->st_ctim.tv_nsec};
    return hash_bytes(facts, sizeof facts);
}

// Whether a compiler that meets this error goes on to the next folder, if it goes on at all.
static bool means_absent(int error)
{
    return error == ENOENT || error == ENOTDIR || error == EISDIR || error == EACCES ||
           error == ELOOP || error == ENAMETOOLONG;
}

int dependency_read(const char *path, bool in_toolkit, struct dependency *dependency,
                    struct text *contents)
{
    *dependency = (struct dependency){.path = path, .kind = DEPENDENCY_ABSENT};
    struct stat status;
    if (stat(path, &status) != 0)
        return means_absent(errno) ? 0 : errno;
    int error = file_try_read(path, MAX_HEADER_BYTES, contents);
    if (error)
        return means_absent(error) ? 0 : error;

    bool installed = in_toolkit && time(NULL) - status.st_ctime > SETTLED_SECONDS;
    dependency->kind = installed ? DEPENDENCY_INSTALLED : DEPENDENCY_FILE;
    dependency->contents = hash_bytes(contents->data, contents->length);
    dependency->stamp = stamp_of(&status);
    return 0;
}

void dependency_write(struct text *list, const struct dependency *dependency)
{
    wire_add_string(list, dependency->path);
    wire_add_number(list, dependency->kind);
    wire_add_hash(list, dependency->contents);
    wire_add_hash(list, dependency->stamp);
}

bool dependency_next(struct reader *list, struct dependency *dependency)
{
    dependency->path = wire_string(list);
    dependency->kind = (enum dependency_kind)wire_number(list);
    dependency->contents = wire_hash(list);
    dependency->stamp = wire_hash(list);
    return !list->failed;
}

struct manifest *manifest_create(struct reader list, const char *obstacle)
{
    size_t obstacle_bytes = obstacle ? strlen(obstacle) + 1 : 0;
    struct manifest *manifest = malloc(sizeof *manifest + list.left + obstacle_bytes);
    if (!manifest)
        return NULL;

    char *copy = memcpy(manifest + 1, list.at, list.left);
    atomic_init(&manifest->refs, 1);
    manifest->list = (struct reader){.at = copy, .left = list.left};
    manifest->obstacle = obstacle ? memcpy(copy + list.left, obstacle, obstacle_bytes) : NULL;
    return manifest;
}

struct manifest *manifest_retain(struct manifest *manifest)
{
    refs_add(&manifest->refs);
    return manifest;
}

void manifest_release(struct manifest *manifest)
{
    if (manifest && refs_drop(&manifest->refs))
        free(manifest);
}

struct hash manifest_digest(const struct manifest *manifest)
{
    if (manifest->obstacle)
        return (struct hash){};
    struct hash sum = {1, 1};
    struct reader list = manifest->list;
    for (struct dependency listed; dependency_next(&list, &listed);) {
        // With the stamp, what was made while a file was being edited is never taken up again.
        struct hash hash = listed.contents;
        hash_add(&hash, &listed.stamp, sizeof listed.stamp);
        hash_add_string(&hash, listed.path);
        sum = (struct hash){sum.low + hash.low, sum.high + hash.high};
    }
    return sum;
}

static bool still_holds(const struct dependency *listed, bool by_stamp_too)
{
    struct stat status;
    if (listed->kind == DEPENDENCY_INSTALLED && stat(listed->path, &status) == 0 &&
        hash_equal(stamp_of(&status), listed->stamp))
        return true;

    struct dependency now;
    struct text contents = {};
    int error = dependency_read(listed->path, false, &now, &contents);
    text_free(&contents);
    // An absent file has hashes of zero.
    return !error && hash_equal(now.contents, listed->contents) &&
           (!by_stamp_too || hash_equal(now.stamp, listed->stamp));
}

static const char *first_failing_path(const struct manifest *manifest, bool by_stamp_too)
{
    struct reader list = manifest->list;
    for (struct dependency listed; dependency_next(&list, &listed);)
        if (!still_holds(&listed, by_stamp_too))
            return listed.path;
    return NULL;
}

const char *manifest_changed_path(const struct manifest *manifest)
{
    return first_failing_path(manifest, false);
}

const char *manifest_touched_path(const struct manifest *manifest)
{
    return first_failing_path(manifest, true);
}
