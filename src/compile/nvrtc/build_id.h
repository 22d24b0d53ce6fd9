// Tells one build of a shared library from another, without loading it.
#pragma once

#include "base/hash.h"

// Hashes the GNU build id of the file at `path`, or its size and time if it has none. False if it
// cannot be read or is no 64-bit ELF file.
bool build_id_read(const char *path, struct hash *build);
