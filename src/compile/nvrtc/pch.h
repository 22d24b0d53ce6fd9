// The precompiled headers of one compiler. Each is an open file with no name, so nothing is left
// behind however the process ends, and no other process can pick one up: they are valid only in
// the process that made them, and in its forks. Every call is thread-safe, and none can fail, since
// a program compiles without one too.
#pragma once

#include "base/hash.h"
#include "base/text.h"

struct pch_store;

// A caller's own hold on one. It stays valid if the store evicts it.
struct pch {
    int file;
    char *path; // NULL if there is none.
    char *log;  // What NVRTC said about the text in it, and will not say again.
};

// Precompiles into `path`, and returns NVRTC's log, or NULL if it failed.
typedef char *pch_maker(void *user, const char *path);

// NULL if there is no memory.
struct pch_store *pch_store_create(void);
void pch_store_destroy(struct pch_store *store);

// Gets the one for `key`, which must cover all that went into it. It is made now if the text is
// known to be `heavy`, or if it has been requested.
struct pch pch_obtain(struct pch_store *store, struct hash key, bool heavy, pch_maker *make,
                      void *user);
void pch_release(struct pch *pch);

// Has the next pch_obtain make it.
void pch_request(struct pch_store *store, struct hash key);

// Gives up on one that NVRTC would not use.
void pch_abandon(struct pch_store *store, struct hash key);
