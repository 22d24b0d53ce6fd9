// Finishes and inspects the shared objects that the host compiler makes.
#pragma once

#include "compile/program.h"

// Gives every `extern __shared__` array the same memory, which the linker cannot. If the code uses
// something that nothing defines, `*undefined` is its name, in the file; else it is NULL. False if
// the file is damaged.
bool host_finish_object(char *file, size_t bytes, const char **undefined);

// Whether the code has variables other than `__constant__` and `__shared__` ones.
bool host_has_state(const struct binary *binary);

// The `__shared__` variables of all its kernels together.
size_t host_static_shared_bytes(const struct binary *binary);
