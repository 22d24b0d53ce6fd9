#include "support/nvrtc.h"

#define KERNEL(body) "extern \"C\" __global__ void entry(float *out, int at) {" body "}"

Test(nvrtc, gives_a_cubin_and_ptx)
{
    assert_compiles("float twice(float value) { return 2 * value; }" KERNEL("*out = twice(at);"));
    cr_assert_arr_eq(bench.binary->code, "\177ELF", 4);
    assert_contains(bench.binary->ptx, ".target sm_80");
    assert_contains(bench.binary->ptx, ".entry entry");
}
