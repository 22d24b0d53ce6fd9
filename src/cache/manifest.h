// The files that a program depends on, and the means to tell whether they are still the same.
#pragma once

#include "cache/wire.h"

enum dependency_kind {
    DEPENDENCY_ABSENT, // A path that was searched in vain.
    DEPENDENCY_FILE,
    // A file of the toolkit, which is taken as unchanged while its stamp is. There can be a
    // thousand, and nobody edits them.
    DEPENDENCY_INSTALLED,
};

struct dependency {
    const char *path;
    enum dependency_kind kind;
    struct hash contents;
    struct hash stamp; // Of its inode, size and times. Any write changes it, given a clock tick.
};

// Looks at `path`, which `dependency` then borrows. Returns 0, also for an absent file, or an errno
// value. The caller frees `contents`.
int dependency_read(const char *path, bool in_toolkit, struct dependency *dependency,
                    struct text *contents);

void dependency_write(struct text *list, const struct dependency *dependency);

// False at the end of the list.
bool dependency_next(struct reader *list, struct dependency *dependency);

// Immutable once made, and shared by reference.
struct manifest {
    atomic_size_t refs;
    struct reader list;   // Of dependencies. Copy it to walk it.
    const char *obstacle; // Why the list is not all that the program depends on, or NULL.
};

// Copies its arguments. NULL if there is no memory.
struct manifest *manifest_create(struct reader list, const char *obstacle);
struct manifest *manifest_retain(struct manifest *manifest);
void manifest_release(struct manifest *manifest);

// For program->dependencies: it does not depend on the order of the list.
struct hash manifest_digest(const struct manifest *manifest);

// These return the first path that is no longer as listed, or NULL. For the second, a file that was
// rewritten with the same contents counts too: it may have held others in between.
const char *manifest_changed_path(const struct manifest *manifest);
const char *manifest_touched_path(const struct manifest *manifest);
