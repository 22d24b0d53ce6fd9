// What a module has on top of core.h. It is compiled twice: once to find its kernels, and then with
// an entry point for each.
#pragma once

#undef __global__
#ifdef JK_CPU_SURVEY
// Either mark shows in the object file. Only the first, which old compilers lack, survives
// `static`.
#define __global__ __attribute__((used, retain, visibility("protected")))
#else
#define __global__
#endif

namespace jk
{
namespace cpu
{

template <class Kernel>
struct param_sizes;

// The device reads it as a list that ends in 0.
template <class... Params>
struct param_sizes<void(Params...)> {
    size_t jk_bytes[sizeof...(Params) + 1] = {sizeof(Params)...};
};

template <class... Params>
param_sizes<void(Params...)> jk_param_sizes(void (*kernel)(Params...));

} // namespace cpu
} // namespace jk

// Follows `using jk_type_<number> = ` and the kernel's type, which picks it from its overloads.
#define JK_CPU_MODULE_KERNEL(number, ...)                                                          \
    extern "C" __attribute__((flatten)) void jk_entry_##number(jk_cpu_thread *jk_thread)           \
    {                                                                                              \
        using jk_entry = decltype(jk::cpu::jk_kernel_entry((jk_type_##number *)0));                \
        jk_entry::jk_run<__VA_ARGS__>(jk_thread, jk_entry::jk_positions());                        \
    }                                                                                              \
    extern "C" {                                                                                   \
    extern const decltype(jk::cpu::jk_param_sizes((jk_type_##number *)0)) jk_params_##number{};    \
    }                                                                                              \
    __attribute__((used)) static auto *const jk_typed_##number =                                   \
        jk_signature<number, jk_type_##number>;
