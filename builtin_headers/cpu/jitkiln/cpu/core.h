// CUDA's language extensions and the entry points, for the host compiler. Every program starts with
// this, so it stays small. The other files here are included only when a program can need them.
#pragma once

#include <jitkiln/cpu/abi.h>

#define JK_CPU 1
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDA_ARCH__ 800

#define __host__
#define __device__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#define __maxnreg__(...)
#define __global__ inline // Only its entry point calls it.
#define __forceinline__ inline
#define __noinline__ __attribute__((noinline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((condition) ? (void)0 : __builtin_unreachable())

// A host thread runs one block at a time.
#define __shared__ thread_local

// The visibility does nothing but tell a constant from a variable in the binary.
#define __constant__ __attribute__((visibility("protected")))
#pragma GCC diagnostic ignored "-Wattributes"

#define NULL __null
#define offsetof(Type, member) __builtin_offsetof(Type, member)
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;

extern "C" {
int printf(const char *format, ...);
void *malloc(size_t bytes);
void free(void *memory);
void *memcpy(void *to, const void *from, size_t bytes);
void *memset(void *to, int value, size_t bytes);
}

struct uint3 {
    unsigned x, y, z;
};

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};

// The addresses of such variables never escape, so the compiler keeps them in registers, or drops
// them if unread. Units that are linked must share them, though.
#ifdef JK_CPU_LINKED
#define JK_CPU_PER_THREAD __attribute__((weak, visibility("hidden"))) __thread
#else
#define JK_CPU_PER_THREAD static __thread
#endif

JK_CPU_PER_THREAD uint3 threadIdx, blockIdx;
JK_CPU_PER_THREAD dim3 blockDim, gridDim;
constexpr int warpSize = 32;

// Dynamic shared memory is added to the segment that holds this, and gets its alignment.
alignas(128) __attribute__((weak)) __thread char jk_cpu_shared_anchor;

namespace jk
{
namespace cpu
{

JK_CPU_PER_THREAD jk_cpu_work *work;
JK_CPU_PER_THREAD jk_cpu_thread *self;
JK_CPU_PER_THREAD long long current_iteration;

template <class To, class From>
inline To bit_cast(From from)
{
    To to{};
    __builtin_memcpy((void *)&to, &from, sizeof from < sizeof to ? sizeof from : sizeof to);
    return to;
}

[[noreturn]] static inline void leave(jk_cpu_thread *thread, jk_cpu_state state)
{
    thread->state = state;
    jk_cpu_switch(thread, thread->next);
    __builtin_unreachable();
}

static inline void note_index()
{
    self->index[0] = threadIdx.x;
    self->index[1] = threadIdx.y;
    self->index[2] = threadIdx.z;
}

// Lets the other threads run, until the device resumes this one.
static inline void wait(jk_cpu_state state)
{
    const uint3 index = threadIdx;
    note_index();
    self->state = state;
    self = jk_cpu_switch(self, self->next);
    threadIdx = index;
}

// Ends the launch with an error.
[[noreturn]] __attribute__((cold)) static inline void fault(const char *message, jk_cpu_place place)
{
    note_index();
    work->fault = message;
    work->fault_place = place;
    self->next = &work->device;
    leave(self, JK_CPU_FAULTED);
}

// Call it where a thread may be spinning. Another thread of its block may be what it waits for.
static inline void yield()
{
    if (work->count == 0)
        wait(JK_CPU_YIELDED);
}

static inline void yield_at_times()
{
    static __thread unsigned char calls;
    if (++calls == 0)
        yield();
}

template <class Value, class Update>
inline Value update_atomically(Value *address, Update update)
{
    Value old, updated;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    do
        updated = update(old);
    while (!__atomic_compare_exchange(address, &old, &updated, true, __ATOMIC_SEQ_CST,
                                      __ATOMIC_RELAXED));
    return old;
}

template <class Param>
inline Param load(const void *address)
{
    alignas(Param) char bytes[sizeof(Param)];
    __builtin_memcpy(bytes, address, sizeof bytes);
    return *(Param *)bytes;
}

template <class Integer, Integer... Positions>
struct sequence {
};

template <int... Positions>
using positions = sequence<int, Positions...>;

// By recursion, a long list of parameters would pass the compiler's limit on depth.
template <int Count>
#ifdef __clang__
using count_to = __make_integer_seq<sequence, int, Count>;
#else
using count_to = positions<__integer_pack(Count)...>;
#endif

template <class... Params>
struct kernel_entry {
    using jk_positions = count_to<sizeof...(Params)>;

    template <void (*Kernel)(Params...), int... Positions>
    static void jk_run(jk_cpu_thread *thread, positions<Positions...>)
    {
        if (thread->is_first) {
            work = (jk_cpu_work *)thread;
            gridDim = load<uint3>(work->grid);
            blockDim = load<uint3>(work->block);
            blockIdx = load<uint3>(work->block_index);
        }
        self = thread;
        run_threads<Kernel>(load<Params>(work->params[Positions])...);
        leave(self, JK_CPU_EXITED);
    }

    template <void (*Kernel)(Params...)>
    static void run_threads(Params... arguments)
    {
        const jk_cpu_thread *const first = &work->first;
        const uint3 size = blockDim;
        uint3 at = {self->index[0], self->index[1], self->index[2]};
        for (; at.z < size.z; at.z++, at.y = 0)
            for (; at.y < size.y; at.y++, at.x = 0)
                for (; at.x < size.x; at.x++) {
                    threadIdx = at;
                    Kernel(arguments...);
                    if (self != first)
                        return; // Each thread has a fiber of its own.
                }
    }
};

template <class Range, class... Params>
struct loop_entry {
    using jk_positions = count_to<sizeof...(Params)>;

    template <void (*Loop)(Range, Params...), int... Positions>
    static void jk_run(jk_cpu_thread *thread, positions<Positions...>)
    {
        jk_cpu_work *const part = (jk_cpu_work *)thread;
        work = part;
        self = thread;
        Loop(Range{part->begin, part->count}, load<Params>(part->params[Positions + 1])...);
        leave(thread, JK_CPU_EXITED);
    }
};

template <class... Params>
kernel_entry<Params...> jk_kernel_entry(void (*kernel)(Params...));

template <class... Params>
loop_entry<Params...> jk_loop_entry(void (*loop)(Params...));

} // namespace cpu

// The iteration that the calling thread is running. Debug mode only.
static inline long long iteration()
{
    return cpu::current_iteration;
}

} // namespace jk

[[noreturn]] static inline void __trap(jk_cpu_place place = {__builtin_FILE(), __builtin_LINE()})
{
    jk::cpu::fault("__trap() was called", place);
}

// clang++ checks divisions for overflow only if it checks all arithmetic. Once these are inlined,
// nothing is left of the other checks.
#ifdef __clang__
#define JK_CPU_WRAP(operation, ...)                                                                \
    extern "C" __attribute__((always_inline, weak)) void __ubsan_handle_##operation##_overflow(    \
        void *, __VA_ARGS__)                                                                       \
    {                                                                                              \
    }
JK_CPU_WRAP(add, size_t, size_t)
JK_CPU_WRAP(sub, size_t, size_t)
JK_CPU_WRAP(mul, size_t, size_t)
JK_CPU_WRAP(negate, size_t)
#endif

#ifdef JK_DEBUG
#define JK_CPU_NOTE_ITERATION(index) (jk::cpu::current_iteration = index)
#else
#define JK_CPU_NOTE_ITERATION(index) 0
#endif

// No `ivdep`: it would let iterations share the body's local arrays. The compiler tests for
// overlap.
#define JK_PLAIN(range, index)                                                                     \
    for (long long index = (range).begin, jk_end = (range).begin + (range).count;                  \
         (void)JK_CPU_NOTE_ITERATION(index), index < jk_end; index++)

#define JK_CPU_ENTRY(symbol, entry_of, ...)                                                        \
    extern "C" __attribute__((flatten)) void jk_entry_##symbol(jk_cpu_thread *jk_thread)           \
    {                                                                                              \
        using jk_entry = decltype(jk::cpu::entry_of(__VA_ARGS__));                                 \
        jk_entry::jk_run<__VA_ARGS__>(jk_thread, jk_entry::jk_positions());                        \
    }

// Each makes a function that the device finds as `symbol`. The expression in the last may name an
// instance of a template.
#define JK_LOOP_ENTRY(symbol) JK_CPU_ENTRY(symbol, jk_loop_entry, symbol)
#define JK_KERNEL_ENTRY(symbol) JK_CPU_ENTRY(symbol, jk_kernel_entry, symbol)
#define JK_KERNEL_ENTRY_AS(symbol, ...) JK_CPU_ENTRY(symbol, jk_kernel_entry, __VA_ARGS__)
