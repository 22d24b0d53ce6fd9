// Shorthands for tests of modules. What they make is destroyed when the test ends.
#pragma once

#include <jitkiln/module.h>

#include "fixture.h"

#define INSTANCES(...)                                                                             \
    .instances = (const char *[]){__VA_ARGS__},                                                    \
    .instance_count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)

jk_module *keep_module(jk_module *module);
jk_module *new_module(const char *source, jk_module_options options);
jk_module *new_module_from_file(const char *path);
jk_kernel *kernel_of(jk_module *module, const char *name);

// Launches one block.
jk_status launch_threads(jk_kernel *kernel, int threads, const jk_arg *args, size_t count);

// What one thread of the kernel `name(int *)` stores.
int result_of(jk_module *module, const char *name);

// The kernels' names, with "; " after each.
const char *listing_of(const jk_module *module);
