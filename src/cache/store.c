#include "cache/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "cache/usage.h"

enum {
    DEFAULT_MAX_BYTES = 1 << 30,
    // Eviction goes by the time of last use, which a hit renews only if it is older than this.
    RENEW_AFTER_SECONDS = 60,
};

// Entries are executable code, so whoever can write them can run code as this user.
static bool is_trusted(const struct store *store, const struct stat *status)
{
    bool owner_trusted = status->st_uid == geteuid() || status->st_uid == 0;
    return store->shared || (owner_trusted && !(status->st_mode & (S_IWGRP | S_IWOTH)));
}

static mode_t file_mode(const struct store *store)
{
    return store->shared ? 0666 : 0600;
}

static jk_status find_default_dir(char **dir)
{
    const char *cache_home = secure_getenv("XDG_CACHE_HOME"), *home = secure_getenv("HOME");
    if (cache_home && *cache_home == '/')
        *dir = string_format("%s/jitkiln", cache_home);
    else if (home && *home == '/')
        *dir = string_format("%s/.cache/jitkiln", home);
    else
        return fail(JK_ERROR_FILE, "JITKILN_CACHE_DIR, XDG_CACHE_HOME and HOME name no folder");
    return *dir ? JK_OK : fail_memory();
}

static jk_status check_dir(const struct store *store)
{
    struct stat status;
    if (stat(store->dir, &status) != 0)
        return file_status(errno == ENOENT ? 0 : errno, "use", store->dir);
    if (!S_ISDIR(status.st_mode))
        return file_status(ENOTDIR, "use", store->dir);
    if (!is_trusted(store, &status))
        return fail(JK_ERROR_FILE,
                    "other users can write to %s, and its entries are executable code; make it "
                    "private (chmod go-w), or trust them with JITKILN_CACHE_SHARED=1",
                    store->dir);
    return JK_OK;
}

jk_status store_open(const struct cache_settings *settings, struct store *store)
{
    *store = (struct store){
        .max_bytes = settings->max_bytes ? settings->max_bytes : DEFAULT_MAX_BYTES,
        .shared = settings->shared,
    };
    if (settings->dir && !*settings->dir)
        return JK_OK;

    jk_status status =
        settings->dir ? path_absolute(settings->dir, &store->dir) : find_default_dir(&store->dir);
    if (status == JK_OK)
        status = check_dir(store);
    if (status != JK_OK)
        store_close(store);
    return status;
}

void store_close(struct store *store)
{
    free(store->dir);
    store->dir = NULL;
}

int store_open_file(const struct store *store, const char *name, int flags)
{
    char *path = string_format("%s/%s", store->dir, name);
    flags |= O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    int descriptor = path ? open(path, flags, file_mode(store)) : -1;
    if (path && descriptor < 0 && errno == ENOENT && folder_try_create(store->dir) == 0)
        descriptor = open(path, flags, file_mode(store));
    free(path);
    return descriptor;
}

static char *entry_path(const struct store *store, struct hash key)
{
    return string_format("%s/%016" PRIx64 "%016" PRIx64 STORE_ENTRY_SUFFIX, store->dir, key.high,
                         key.low);
}

// The file is judged as well as the folder, which could have been swapped since it was checked.
static const char *read_entry(const struct store *store, int descriptor, struct text *file)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return "cannot be read";
    if (!is_trusted(store, &status))
        return "can be written by other users";
    if (time(NULL) - status.st_mtime > RENEW_AFTER_SECONDS)
        futimens(descriptor, NULL);
    return file_try_read_open(descriptor, 0, STORE_MAX_ENTRY_BYTES, file) ? "cannot be read" : NULL;
}

const char *store_load(const struct store *store, struct hash key, struct entry *entry)
{
    *entry = (struct entry){};
    char *path = entry_path(store, key);
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK) : -1;
    bool absent = descriptor < 0 && errno == ENOENT;
    free(path);
    if (descriptor < 0)
        return absent ? "does not exist for this source, options, compiler and target"
                      : "cannot be opened";

    struct text file = {};
    struct entry_label label = {};
    const char *problem = read_entry(store, descriptor, &file);
    close(descriptor);
    if (!problem)
        problem = entry_decode(wire_reader(&file), &label, entry);
    if (!problem && !hash_equal(label.key, key)) {
        entry_release(entry);
        problem = "holds another program";
    }
    text_free(&file);
    return problem;
}

static jk_status publish(const struct store *store, const char *path, const struct text *file)
{
    if (file->length > store->max_bytes || file->length > STORE_MAX_ENTRY_BYTES)
        return fail(JK_ERROR_LIMIT, "its %zu bytes are over the cache's limit", file->length);

    // Charged first, so that what a killed writer leaves behind is counted too.
    bool may_be_full = usage_charge(store, file->length);
    int error = file_try_replace(path, file->data, file->length, file_mode(store));
    jk_status status = may_be_full ? usage_enforce(store) : JK_OK;
    return error ? file_status(error, "write", path) : status;
}

jk_status store_save(const struct store *store, const struct entry_label *label,
                     const struct entry *entry)
{
    struct text file = {};
    entry_encode(&file, label, entry);
    char *path = entry_path(store, label->key);
    jk_status status = path && !file.failed ? publish(store, path, &file) : fail_memory();
    free(path);
    text_free(&file);
    return status;
}
