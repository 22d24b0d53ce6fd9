// What NVRTC has built in beyond CUDA itself. It comes after the user's macros, such as NDEBUG.
#pragma once

// This takes the macro below to mean NVRTC's own front end, so it goes first.
#include <jitkiln/scalar.h>

#define __CUDACC_RTC__ 1

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                                                \
    ((__VA_ARGS__) ? (void)0                                                                       \
                   : jk::cpu::fault("assertion `" #__VA_ARGS__ "` failed", {__FILE__, __LINE__}))
#endif
