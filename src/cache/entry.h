// What the cache keeps for one program, and its form as a file.
#pragma once

#include "cache/manifest.h"

// It holds a reference to each part. A zeroed one is empty.
struct entry {
    struct manifest *manifest;
    struct binary *binary;
};

struct entry entry_retain(struct entry entry);
void entry_release(struct entry *entry);

// What a file says about the entry in it.
struct entry_label {
    struct hash key;
    const char *name, *target;
};

void entry_encode(struct text *file, const struct entry_label *label, const struct entry *entry);

// Returns NULL, or what is wrong, as wire_open does. The label points into `file`.
const char *entry_decode(struct reader file, struct entry_label *label, struct entry *entry);
