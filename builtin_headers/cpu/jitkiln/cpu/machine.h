// All that depends on the kind of processor. Both C and C++ include it, through abi.h.
//
// jk_cpu_switch suspends `from` and resumes `to`. It declares every register clobbered, so the
// compiler saves just those that are live. Once something switches back, it returns the record
// that was switched to, which may be a copy of `from`. A new thread resumes at a function, which
// receives the thread as its argument and must not return.
#pragma once

#if defined __x86_64__

enum {
    JK_CPU_CALL_BYTES = 8, // What a call pushes on the stack.
    JK_CPU_FLOAT_DEFAULT = 0x1f80,
    JK_CPU_ROUND_DOWN = 0x2000,
    JK_CPU_ROUND_UP = 0x4000,
    JK_CPU_ROUND_TO_ZERO = 0x6000,
};

#define JK_CPU_FLOAT_REGISTER "x"

#ifdef __AVX__
#define JK_CPU_LEAVE_VECTORS "vzeroupper\n" // Or the SSE code that runs next is slowed down.
#else
#define JK_CPU_LEAVE_VECTORS
#endif

static inline struct jk_cpu_thread *jk_cpu_switch(struct jk_cpu_thread *from,
                                                  struct jk_cpu_thread *to)
{
    __asm__ volatile(JK_CPU_LEAVE_VECTORS "lea 1f(%%rip), %%rax\n"
                                          "mov %%rsp, (%1)\n"
                                          "mov %%rbp, 8(%1)\n"
                                          "mov %%rax, 16(%1)\n"
                                          "mov (%0), %%rsp\n"
                                          "mov 8(%0), %%rbp\n"
                                          "jmp *16(%0)\n"
                                          "1:"
                     : "+D"(to), "+S"(from)
                     :
                     : "memory", "cc", "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12",
                       "r13", "r14", "r15",
#ifdef __APX_F__
                       "r16", "r17", "r18", "r19", "r20", "r21", "r22", "r23", "r24", "r25", "r26",
                       "r27", "r28", "r29", "r30", "r31",
#endif
#ifdef __AVX512F__
                       "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23",
                       "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0",
                       "k1", "k2", "k3", "k4", "k5", "k6", "k7",
#endif
                       "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8",
                       "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "st", "st(1)",
                       "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)");
    return to;
}

// Sets rounding, flushing and trapping, and returns what they were.
static inline unsigned jk_cpu_swap_float_mode(unsigned mode)
{
    unsigned before;
    __asm__ volatile("stmxcsr %0\nldmxcsr %1" : "=m"(before) : "m"(mode) : "memory");
    return before;
}

static inline void jk_cpu_pause(void)
{
    __asm__ volatile("pause");
}

#elif defined __aarch64__

enum {
    JK_CPU_CALL_BYTES = 0,
    JK_CPU_FLOAT_DEFAULT = 0,
    JK_CPU_ROUND_UP = 0x400000,
    JK_CPU_ROUND_DOWN = 0x800000,
    JK_CPU_ROUND_TO_ZERO = 0xc00000,
};

#define JK_CPU_FLOAT_REGISTER "w"

static inline struct jk_cpu_thread *jk_cpu_switch(struct jk_cpu_thread *from,
                                                  struct jk_cpu_thread *to)
{
    register struct jk_cpu_thread *resumed __asm__("x0") = to;
    register struct jk_cpu_thread *suspended __asm__("x1") = from;
    __asm__ volatile("mov x2, sp\n"
                     "adr x3, 1f\n"
                     "stp x2, x29, [%1]\n"
                     "str x3, [%1, 16]\n"
                     "ldp x2, x29, [%0]\n"
                     "ldr x16, [%0, 16]\n"
                     "mov sp, x2\n"
                     "mov x30, 0\n"
                     "br x16\n"
                     "1: hint 36" // bti j
                     : "+r"(resumed), "+r"(suspended)
                     :
                     : "memory", "cc", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",
                       "x12", "x13", "x14", "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22",
                       "x23", "x24", "x25", "x26", "x27", "x28", "x30",
#ifdef __ARM_FEATURE_SVE
                       "p0", "p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8", "p9", "p10", "p11",
                       "p12", "p13", "p14", "p15",
#endif
                       "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11",
                       "v12", "v13", "v14", "v15", "v16", "v17", "v18", "v19", "v20", "v21", "v22",
                       "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31");
    return resumed;
}

static inline unsigned jk_cpu_swap_float_mode(unsigned mode)
{
    unsigned long before;
    __asm__ volatile("mrs %0, fpcr\nmsr fpcr, %1"
                     : "=&r"(before)
                     : "r"((unsigned long)mode)
                     : "memory");
    return (unsigned)before;
}

static inline void jk_cpu_pause(void)
{
    __asm__ volatile("yield");
}

#else
#error "jitkiln runs on x86-64 and AArch64"
#endif
