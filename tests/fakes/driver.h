// The controls of the fake libcuda.so.1, which a test finds with dlsym as `fake_driver`.
// It keeps accounts and injects faults. It runs no device code.
#pragma once

#include <stddef.h>
#include <stdint.h>

struct fake_driver {
    int version, major, devices;
    int params;      // That it reports of every kernel, at 8 bytes each; up to 64.
    bool has_ranges; // The first has 16, as a loop's does.

    // The `countdown`th call from now that can fail gives `result`; only calls to `only`, if set.
    int countdown;
    unsigned result;
    const char *only;
    bool persists; // Then so does every later one.
    bool has_struck;

    int live;     // Contexts, pools, allocations, streams, events, graphs and modules still held.
    int launches; // Of kernels and of graphs.
    int node_updates;
    int ptx_loads;
    int pool_trims;
    unsigned blocks;     // Of the last launch.
    uint64_t buffer[64]; // The last launch's parameters, if they came in one.
    size_t buffer_bytes;
};
