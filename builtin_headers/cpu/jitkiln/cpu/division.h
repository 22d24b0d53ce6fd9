// The compiler is told to call these in place of a division that would raise SIGFPE.
#pragma once

#include <jitkiln/cpu/core.h>

#define JK_CPU_BAD_DIVISION(name)                                                                  \
    extern "C" [[noreturn]] __attribute__((cold, weak)) void name(void *place, void *,             \
                                                                  void *divisor)                   \
    {                                                                                              \
        jk::cpu::fault(divisor ? "integer division overflows" : "integer division by zero",        \
                       *(jk_cpu_place *)place);                                                    \
    }

JK_CPU_BAD_DIVISION(__ubsan_handle_divrem_overflow_abort)
#ifdef __clang__
JK_CPU_BAD_DIVISION(__ubsan_handle_divrem_overflow)
#endif
