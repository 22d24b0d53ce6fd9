// NVRTC's built-in assert. It comes after the user's macros, which may include NDEBUG.
#pragma once

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                                                \
    ((__VA_ARGS__) ? (void)0 : jk::cpu::fault(JK_CPU_SITE ": assertion `" #__VA_ARGS__ "` failed"))
#endif
