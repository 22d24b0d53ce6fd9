// What Linux says about the processor.
#pragma once

#include "base/hash.h"

// A field of /proc/cpuinfo for the caller to free, or NULL.
char *host_processor_field(const char *name);

// Adds all that -march=native depends on. False if it cannot be found out.
bool host_processor_hash(struct hash *hash);
