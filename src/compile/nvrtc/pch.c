#include "compile/nvrtc/pch.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/setting.h"

// The prelude alone takes 8 MiB, and a CUB header 170.
enum { MAX_ENTRIES = 8, MAX_BYTES = 512 << 20 };

// A file this small saves less time than it takes to load.
enum { MIN_BYTES = 12 << 20 };

struct entry {
    struct hash key;
    bool requested, attempted;
    char *log; // NULL unless it was made, and then
    int file;  // this is open.
    off_t bytes;
};

struct pch_store {
    // Held while one is made: others would only queue for NVRTC's front end to parse the same text.
    pthread_mutex_t lock;
    char *temporary_folder;
    struct entry entries[MAX_ENTRIES]; // The most recently used first.
};

struct pch_store *pch_store_create(void)
{
    struct pch_store *store = malloc(sizeof *store);
    char *folder = strdup(setting_temporary_folder());
    if (!store || !folder) {
        free(store);
        free(folder);
        return NULL;
    }
    *store = (struct pch_store){.lock = PTHREAD_MUTEX_INITIALIZER, .temporary_folder = folder};
    return store;
}

static void drop_file(struct entry *entry)
{
    if (entry->log)
        close(entry->file);
    free(entry->log);
    entry->log = NULL;
    entry->bytes = 0;
}

static void forget(struct entry *entry)
{
    drop_file(entry);
    *entry = (struct entry){};
}

void pch_store_destroy(struct pch_store *store)
{
    if (!store)
        return;
    for (size_t i = 0; i < MAX_ENTRIES; i++)
        forget(&store->entries[i]);
    pthread_mutex_destroy(&store->lock);
    free(store->temporary_folder);
    free(store);
}

// Takes the lock, and brings the entry for `key` to the front. A new one replaces the last.
static struct entry *lock_entry(struct pch_store *store, struct hash key)
{
    pthread_mutex_lock(&store->lock);
    struct entry *entries = store->entries;
    size_t at = 0;
    while (at < MAX_ENTRIES - 1 && !hash_equal(entries[at].key, key))
        at++;
    if (!hash_equal(entries[at].key, key))
        forget(&entries[at]);

    struct entry found = entries[at];
    found.key = key;
    memmove(entries + 1, entries, at * sizeof *entries);
    entries[0] = found;
    return entries;
}

// NVRTC replaces whatever is at the path it writes to, so the file has a name until it is complete.
static void make_file(const struct pch_store *store, struct entry *entry, pch_maker *make,
                      void *user)
{
    char *folder = string_format("%s/jitkiln-pch-XXXXXX", store->temporary_folder);
    if (!folder || !mkdtemp(folder)) {
        free(folder);
        return;
    }
    char *path = string_format("%s/shared.pch", folder);
    if (path) {
        struct stat status;
        char *log = make(user, path);
        bool useful = log && stat(path, &status) == 0 && status.st_size >= MIN_BYTES;
        if (useful && (entry->file = open(path, O_RDONLY | O_CLOEXEC)) >= 0) {
            entry->log = log;
            entry->bytes = status.st_size;
        } else {
            free(log);
        }
        unlink(path);
    }
    rmdir(folder);
    free(path);
    free(folder);
}

static void evict(struct pch_store *store)
{
    off_t total_bytes = store->entries[0].bytes;
    for (size_t i = 1; i < MAX_ENTRIES; i++) {
        total_bytes += store->entries[i].bytes;
        if (total_bytes > MAX_BYTES)
            forget(&store->entries[i]);
    }
}

static struct pch hold(const struct entry *entry)
{
    struct pch pch = {.file = entry->log ? fcntl(entry->file, F_DUPFD_CLOEXEC, 0) : -1};
    if (pch.file < 0)
        return pch;
    pch.path = string_format("/proc/self/fd/%d", pch.file);
    pch.log = strdup(entry->log);
    if (!pch.path || !pch.log)
        pch_release(&pch);
    return pch;
}

struct pch pch_obtain(struct pch_store *store, struct hash key, bool heavy, pch_maker *make,
                      void *user)
{
    struct entry *entry = lock_entry(store, key);
    if (!entry->attempted && (heavy || entry->requested)) {
        entry->attempted = true;
        make_file(store, entry, make, user);
        evict(store);
    }
    struct pch pch = hold(entry);
    pthread_mutex_unlock(&store->lock);
    return pch;
}

void pch_release(struct pch *pch)
{
    if (pch->file >= 0)
        close(pch->file);
    free(pch->path);
    free(pch->log);
    *pch = (struct pch){.file = -1};
}

void pch_request(struct pch_store *store, struct hash key)
{
    lock_entry(store, key)->requested = true;
    pthread_mutex_unlock(&store->lock);
}

void pch_abandon(struct pch_store *store, struct hash key)
{
    drop_file(lock_entry(store, key));
    pthread_mutex_unlock(&store->lock);
}
