// Finds an NVRTC library and the headers that go with it, without loading anything.
#pragma once

#include <jitkiln.h>

#include "base/array.h"
#include "base/hash.h"

struct toolkit {
    char *library; // NULL if none is usable, and then
    char *missing; // this says why, and where it was sought.
    struct hash build;
    struct strings include_dirs;
};

// Looks only at `path`, which is a library, a folder or a toolkit; or searches if that is NULL. A
// search passes over any NVRTC too new for the driver, unless `driver_version` is 0. Fails only
// for want of memory. The caller owns the fields of `toolkit`, which starts zeroed, either way.
jk_status toolkit_find(const char *path, int driver_version, struct toolkit *toolkit);
