// A tile in shared memory, as each warp of a scan or a selection sees it.
#pragma once

#include <jitkiln/algorithms/runs.h>

namespace jk
{

// Copies of 16 bytes from global to shared memory that pass through no register. A rolled loop can
// have any number of them under way, and compiles far sooner than loads that must be unrolled.
#if __CUDA_ARCH__ >= 800 && !defined(JK_CPU)
constexpr bool has_async_copies = true;

// With `yields_cache`, what it reads is the first to leave the L2 cache.
template <bool yields_cache>
__device__ __forceinline__ void copy_async(void *to, const void *from)
{
    const unsigned shared = __cvta_generic_to_shared(to);
    const uint64_t global = __cvta_generic_to_global(from);
    if constexpr (yields_cache)
        asm volatile(
            "{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy, 1.0;"
            "  cp.async.cg.shared.global.L2::cache_hint [%0], [%1], 16, policy; }" ::"r"(shared),
            "l"(global)
            : "memory");
    else
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared), "l"(global)
                     : "memory");
}

__device__ __forceinline__ void wait_for_async_copies()
{
    asm volatile("cp.async.wait_all;" ::: "memory");
}
#else
constexpr bool has_async_copies = false;
template <bool yields_cache>
__device__ void copy_async(void *to, const void *from);
__device__ inline void wait_for_async_copies() {}
#endif

template <class View, class Value>
constexpr bool is_span_of = is_same<View, span<Value>> || is_same<View, span<const Value>>;

// A warp's unbroken part of its block's tile, kept in shared memory. Loops over it stay rolled,
// which is what lets these kernels compile quickly, and it holds more than registers could.
template <class Value>
struct stretch {
    static constexpr int items = JK_TILE_ITEMS(sizeof(Value)), capacity = JK_WARP * items;
    static constexpr int batch =
        JK_TILE_RUNS(sizeof(Value)); // The runs that a thread loads at once.
    int64_t first;
    int size;
    Value *values;
    room<Value, 1> only; // Stands in for shared memory if a thread has just one element.

    __device__ __forceinline__ explicit stretch(int64_t total)
        : first((int64_t(blockIdx.x) * JK_TILE_WARPS + warp()) * capacity),
          size(total < first ? 0 : int(lesser<int64_t>(total - first, capacity)))
    {
        if constexpr (items > 1) {
            __shared__ __align__(16) room<Value, JK_TILE_WARPS * capacity> tile;
            values = &tile[warp() * capacity];
        }
    }

    __device__ __forceinline__ Value &operator[](int at)
    {
        return items > 1 ? values[at] : only[0];
    }

    // Lets the run-wise accessors reach it.
    __device__ __forceinline__ span<Value> as_span() const { return {values, capacity}; }

    template <class View>
    static constexpr int length_for = lesser(runs<View>::best, runs<span<Value>>::best);

    // For a view that is_aligned. The host sees to that, which halves the code to compile.
    template <bool yields_cache = false, class View>
    __device__ __forceinline__ void begin_load(const View &view)
    {
        const int whole = items > 1 ? size - size % length_for<View> : 0;
        if constexpr (has_async_copies && 16 % sizeof(Value) == 0 && is_span_of<View, Value>) {
#pragma unroll 1
            for (int at = lane() * length_for<View>; at < whole; at += JK_WARP * length_for<View>)
                copy_async<yields_cache>(values + at, view.data() + first + at);
        } else if constexpr (items > 1) {
            load_through_registers(view, whole);
        }
        if (const int at = whole + lane(); at < size)
            (*this)[at] = view[first + at];
    }

    __device__ __forceinline__ void end_load()
    {
        wait_for_async_copies();
        __syncwarp();
    }

    template <class View>
    __device__ __forceinline__ void load(const View &view)
    {
        begin_load(view);
        end_load();
    }

    template <class View>
    __device__ __forceinline__ void load_through_registers(const View &view, int whole)
    {
        constexpr int length = length_for<View>, row = JK_WARP * length;
        constexpr int rows = batch * (batch > 5 ? 1 : lesser(4, runs<span<Value>>::best / length));
#pragma unroll 1
        for (int at = lane() * length; at < whole; at += rows * row) {
            run_of<Value, length> loaded[rows];
#pragma unroll
            for (int next = 0; next < rows; next++)
                runs<View>::template load<length>(
                    view, first + lesser(at + next * row, whole - length), loaded[next].values);
#pragma unroll
            for (int next = 0; next < rows; next++)
                if (at + next * row < whole)
                    runs<span<Value>>::template store<length>(as_span(), at + next * row,
                                                              loaded[next].values);
        }
    }

    template <class View>
    __device__ __forceinline__ void store(const View &view)
    {
        constexpr int length = length_for<View>;
        const int whole = items > 1 ? size - size % length : 0;
        __syncwarp();
#pragma unroll 1
        for (int at = lane() * length; at < whole; at += JK_WARP * length) {
            run_of<Value, length> run;
            runs<span<Value>>::template load<length>(as_span(), at, run.values);
            store_streaming<length>(view, first + at, run.values);
        }
        if (const int at = whole + lane(); at < size)
            view[first + at] = (*this)[at];
    }

    // The calling thread's own elements are `items` adjacent ones, or as many of those as exist.
    __device__ int own_count() const { return lesser(size - lane() * items, items); }

    // Calls `visit` on each of them in order, and if `changes` keeps what it does to them.
    template <bool changes, class Visit>
    __device__ __forceinline__ void visit_own(Visit visit)
    {
        constexpr int length = runs<span<Value>>::best;
        int at = lane() * items;
        const int end = at + own_count();
        if constexpr (length > 1) {
#pragma unroll 1
            for (; at + length <= end; at += length) {
                run_of<Value, length> run;
                runs<span<Value>>::template load<length>(as_span(), at, run.values);
#pragma unroll
                for (Value &value : run.values)
                    visit(value);
                if (changes)
                    runs<span<Value>>::template store<length>(as_span(), at, run.values);
            }
        }
#pragma unroll 1
        for (; at < end; at++)
            visit((*this)[at]);
    }
};

} // namespace jk
