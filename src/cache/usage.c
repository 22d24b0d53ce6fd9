#include "cache/usage.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

#define LEDGER_NAME "jitkiln.usage"

enum { BLOCK_BYTES = 4096, KEY_DIGITS = 32 };

static uint64_t blocks_for(uint64_t bytes)
{
    return howmany(bytes, BLOCK_BYTES);
}

bool usage_charge(const struct store *store, size_t bytes)
{
    int ledger = store_open_file(store, LEDGER_NAME, O_WRONLY | O_APPEND);
    if (ledger < 0)
        return true;
    size_t blocks = blocks_for(bytes);
    char *marks = calloc(blocks, 1);
    bool charged = marks && file_try_write_open(ledger, marks, blocks) == 0;
    off_t total = charged ? lseek(ledger, 0, SEEK_CUR) : 0;
    free(marks);
    close(ledger);
    // A ledger that was empty may have been deleted, and knows nothing of what is there.
    return total <= (off_t)blocks || (uint64_t)total > store->max_bytes / BLOCK_BYTES;
}

static bool is_our_name(const char *name)
{
    if (strspn(name, "0123456789abcdef") != KEY_DIGITS)
        return false;
    return strcmp(name + KEY_DIGITS, STORE_ENTRY_SUFFIX) == 0 ||
           fnmatch(STORE_ENTRY_SUFFIX FILE_DRAFT_PATTERN, name + KEY_DIGITS, 0) == 0;
}

static int compare_use(const void *left, const void *right)
{
    struct timespec first = ((const struct stored_file *)left)->used;
    struct timespec second = ((const struct stored_file *)right)->used;
    if (first.tv_sec != second.tv_sec)
        return first.tv_sec < second.tv_sec ? -1 : 1;
    return (int)(first.tv_nsec - second.tv_nsec);
}

jk_status usage_list(const struct store *store, struct stored_files *files)
{
    *files = (struct stored_files){};
    DIR *dir = opendir(store->dir);
    if (!dir)
        return file_status(errno == ENOENT ? 0 : errno, "list", store->dir);

    jk_status status = JK_OK;
    for (const struct dirent *item; status == JK_OK && (item = readdir(dir));) {
        struct stat facts;
        if (!is_our_name(item->d_name) ||
            // NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): an open DIR has one.
            fstatat(dirfd(dir), item->d_name, &facts, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(facts.st_mode))
            continue;
        struct stored_file file = {string_format("%s/%s", store->dir, item->d_name),
                                   blocks_for(facts.st_size) * BLOCK_BYTES, facts.st_mtim};
        files->bytes += file.bytes;
        if (!file.path || !array_push(files, file)) {
            free(file.path);
            status = fail_memory();
        }
    }
    closedir(dir);
    if (files->count)
        qsort(files->items, files->count, sizeof *files->items, compare_use);
    return status;
}

void stored_files_free(struct stored_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].path);
    free(files->items);
    *files = (struct stored_files){};
}

// Deletes the oldest files until the rest fit, and says how much is left.
static jk_status evict(const struct store *store, uint64_t keep_bytes, uint64_t *left_bytes)
{
    struct stored_files files;
    jk_status status = usage_list(store, &files);
    size_t count = status == JK_OK ? files.count : 0;
    for (size_t i = 0; i < count && files.bytes > keep_bytes; i++) {
        if (unlink(files.items[i].path) == 0 || errno == ENOENT)
            files.bytes -= files.items[i].bytes;
        else
            status = file_status(errno, "delete", files.items[i].path);
    }
    *left_bytes = files.bytes;
    stored_files_free(&files);
    return status;
}

static jk_status trim(const struct store *store, uint64_t keep_bytes)
{
    int ledger = store_open_file(store, LEDGER_NAME, O_WRONLY);
    off_t length_before = lseek(ledger, 0, SEEK_END);
    uint64_t left_bytes;
    jk_status status = evict(store, keep_bytes, &left_bytes);
    if (ledger < 0)
        return status;

    // The listing may have missed what others stored meanwhile, so their charges stay.
    off_t charged = lseek(ledger, 0, SEEK_END) - length_before;
    off_t length = (off_t)(left_bytes / BLOCK_BYTES) + MAX(charged, 0);
    if (status == JK_OK && ftruncate(ledger, length) != 0)
        status = file_status(errno, "update " LEDGER_NAME " in", store->dir);
    close(ledger);
    return status;
}

jk_status usage_enforce(const struct store *store)
{
    // The room that this leaves is what makes listings rare.
    return trim(store, store->max_bytes - store->max_bytes / 8);
}

jk_status usage_clear(const struct store *store)
{
    return trim(store, 0);
}
