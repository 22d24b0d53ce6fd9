// Named ranges for a profiler that listens to NVTX, such as Nsight Systems.
#pragma once

// Connects to the profiler that started this process, the first time. False if there is none.
bool profiler_attach(void);

// Bracket a range on the calling thread. They do nothing without a profiler.
void profiler_push(const char *name);
void profiler_pop(void);
