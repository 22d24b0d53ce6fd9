// The host compiler and the CPU device, driven directly rather than through a context.
#pragma once

#include "compile/compiler.h"
#include "device/device.h"
#include "scratch.h"

// The environment of the programs below. A test may fill it in first.
extern struct environment cpu_environment;

// Compiles `code`, as the text named "code", followed by `own`.
jk_status cpu_compile(const char *code, const char *own, struct binary **binary);

// Compiles the loop `sample`, whose body, the text named "body", sees `i` and `long long *out`.
jk_status cpu_compile_loop(const char *code, const char *body, struct binary **binary);

struct cpu_loop {
    struct device *device;
    struct device_module *module;
    struct device_function function;
};

struct cpu_loop cpu_load_loop(const struct binary *binary);
struct cpu_loop cpu_build_loop(const char *code, const char *body);
jk_status cpu_run_loop(const struct cpu_loop *loop, int64_t begin, uint64_t count, long long *out);
void cpu_free_loop(struct cpu_loop *loop);

// The value of `expression` in a loop of one iteration.
long long cpu_evaluate(const char *code, const char *expression);
