// What must compile under NVRTC. tests/scalars.c checks values.
#include <stdlib.h>

#include "compile/builtin.h"
#include "support/nvrtc.h"

static void add_stand_ins(struct text *source)
{
    for (const struct header *header = builtin_std_headers; header->name; header++)
        text_format(source, "#include <%s>\n", header->name);
}

Test(builtin_headers, each_stand_in_compiles_alone)
{
    for (const struct header *header = builtin_std_headers; header->name; header++) {
        char *text = string_format("#include <%s>", header->name);
        assert_compiles(text);
        free(text);
    }
}

Test(builtin_headers, stand_ins_compile_beside_cccl_in_either_order)
{
    need_toolkit_header("cuda/std/limits");
    for (int cccl_first = 0; cccl_first < 2; cccl_first++) {
        const char *cccl = "#include <cuda/std/cstdint>\n#include <cuda/std/limits>\n";
        struct text source = {};
        text_add(&source, cccl_first ? cccl : "");
        add_stand_ins(&source);
        text_add(&source, cccl);
        text_add(&source, "static_assert(cuda::std::numeric_limits<int64_t>::max() == INT64_MAX);"
                          "static_assert(std::numeric_limits<std::int64_t>::max() == LLONG_MAX);");
        assert_compiles(source.data);
        text_free(&source);
    }
}

Test(builtin_headers, toolkit_headers_compile)
{
    need_toolkit_header("cub/block/block_reduce.cuh");
    need_toolkit_header("crt/mma.h");
    assert_compiles("#include <jitkiln/half.h>\n#include <jitkiln/bfloat16.h>\n"
                    "#include <jitkiln/complex.h>\n#include <cuda.h>\n#include <cuda_runtime.h>\n"
                    "#include <cuComplex.h>\n#include <mma.h>\n#include <cooperative_groups.h>\n"
                    "#include <cub/version.cuh>\n"
                    "#if CUB_VERSION >= 200300 // Earlier ones are not made for NVRTC.\n"
                    "#include <cub/block/block_reduce.cuh>\n"
                    "float sum(float own) { return cub::BlockReduce<float, 128>().Sum(own); }\n"
                    "#else\nfloat sum(float own) { return own; }\n#endif\n" KERNEL(
                        "cooperative_groups::this_thread_block().sync();"
                        "*out = cuCabsf(make_cuComplex(sum(out[threadIdx.x]), at));"));
}

// The library leaves the overloads out of a program that names none, so each is named alone.
Test(builtin_headers, each_overload_is_there_when_it_is_the_only_one_used)
{
    const char *calls[] = {"min(wide, 0)",     "max(wide, 0)",
                           "sqrt(wide)",       "exp(wide)",
                           "log(wide)",        "log2(wide)",
                           "sin(wide)",        "cos(wide)",
                           "pow(wide, 2)",     "fmin(wide, 0.f)",
                           "fmax(wide, 0.f)",  "fmod(wide, 2)",
                           "atan2(wide, 1)",   "atomicAdd((long *)out, wide)",
                           "ma\\\nx(wide, 0)", "FROM_OPTION(wide, 0)"};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (string_starts_with(calls[i], "FROM_OPTION"))
            strings_add(&bench.environment.options, "-DFROM_OPTION=max");
        char *text = string_format(KERNEL("int64_t wide = at; *out = %s;"), calls[i]);
        assert_compiles(text);
        free(text);
    }
}

Test(builtin_headers, one_letter_macros_break_nothing)
{
    need_toolkit_header("cuda_fp16.h");
    strings_add(&bench.environment.options, "-DN=5");
    strings_add(&bench.environment.options, "-DT=float");
    strings_add(&bench.environment.options, "-DU");
    strings_add(&bench.environment.options, "-UU");
    struct text source = {};
    add_stand_ins(&source);
    text_add(&source, "#include <jitkiln/complex.h>\n#include <jitkiln/half.h>\n");
    text_add(&source, KERNEL("int U = 0; *out = max(T(at + U), N);"));
    assert_compiles(source.data);
    text_free(&source);
}

Test(builtin_headers, math_functions_take_integers_and_mixed_types)
{
    assert_compiles(KERNEL("*out = tan(1);"));
    assert_compiles(KERNEL("*out = signbit(at);"));
    assert_compiles(KERNEL(
        "int64_t wide = at;"
        "*out = asin(at) + acos(at) + atan(wide) + sinh(1) + cosh(1u) + tanh(wide) + asinh(1) +"
        "acosh(1) + atanh(0) + exp2(at) + exp10(at) + expm1(1) + log10(wide) + log1p(1) + cbrt(8) +"
        "rsqrt(4) + erf(1) + erfc(1) + lgamma(3) + tgamma(3) + fabs(at) + floor(at) + ceil(wide) +"
        "round(1) + trunc(1) + rint(1) + nearbyint(1) + hypot(3, 4.f) + copysign(1, *out) +"
        "fdim(2, 1.0) + remainder(at, 2) + fma(*out, 2, 1.0) + isnan(at) + isinf(1) + isfinite(1);"
        "static_assert(sizeof tan(1) == 8 && sizeof hypot(3, 4.f) == 4, \"\");"));
}

Test(builtin_headers, users_own_math_template_wins)
{
    assert_compiles("template <class Number> char round(Number) { return 0; }\n" KERNEL(
        "static_assert(sizeof round(at) == 1, \"\");"));
}
