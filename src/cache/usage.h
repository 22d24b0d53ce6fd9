// Keeps the cache folder under its limit without listing it at every store.
//
// A ledger file grows by one byte for each block that is stored. Appending needs no lock, and the
// ledger's length is then an upper bound on the folder's size. Only when that passes the limit is
// the folder listed, trimmed, and the ledger cut to the truth.
#pragma once

#include <time.h>

#include "cache/store.h"

// Notes a file that is about to be written. True if the caller should then call usage_enforce.
bool usage_charge(const struct store *store, size_t bytes);

// If the folder is near its limit, deletes the entries that were used longest ago.
jk_status usage_enforce(const struct store *store);

// Deletes every entry.
jk_status usage_clear(const struct store *store);

struct stored_file {
    char *path;
    uint64_t bytes; // In whole blocks.
    struct timespec used;
};

// The entries and their unfinished drafts, oldest first, and none of the folder's other files.
struct stored_files {
    struct stored_file *items;
    size_t count, capacity;
    uint64_t bytes;
};

// The caller frees `files` whatever the outcome.
jk_status usage_list(const struct store *store, struct stored_files *files);
void stored_files_free(struct stored_files *files);
