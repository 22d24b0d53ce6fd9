#include <math.h>

#include "support/fixture.h"

// The known answers that come with Random123, by the generator's authors.
Test(random, philox_gives_its_published_vectors)
{
    const uint32_t inputs[] = {
        0,   0,   0,   0,          0,          0,          ~0u,        ~0u,        ~0u,
        ~0u, ~0u, ~0u, 0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0};
    jk_vector *out = new_vector("unsigned", 12, NULL);
    run_body(
        "in, out",
        "auto pair = [&](int at) { return uint64_t(in[6 * i + at + 1]) << 32 | in[6 * i + at]; };"
        "jk::random stream(pair(4), pair(2), pair(0));"
        "for (int k = 0; k < 4; k++) out[4 * i + k] = stream.bits();",
        3, JK_ARGS(new_vector("unsigned", 18, inputs), out));
    assert_elements(out, uint32_t, 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8, 0x408f276d,
                    0x41c83b0e, 0xa20bc7c6, 0x6d5451fd, 0xd16cfe09, 0x94fdcceb, 0x5001e420,
                    0x24126ea1);
}

Test(random, stream_runs_on_into_its_next_block_in_every_shape)
{
    enum { N = 3000 };
    jk_vector *skipped = new_vector("uint16_t", N, NULL), *drawn = new_vector("uint16_t", N, NULL);
    run_body("out", "out[i] = jk::random(9, i, 1).bits();", N, JK_ARGS(skipped));
    jk_for *loop =
        new_loop("out", "jk::random r(9, i); r.normal(); r.uniform_double(); out[i] = r.bits();");
    for (jk_shape shape = JK_SHAPE_PLAIN; shape <= JK_SHAPE_PACKED; shape++) {
        assert_ok(jk_for_set_shape(loop, shape));
        assert_ok(jk_for_launch_n(loop, N, JK_ARGS(drawn)));
        cr_assert_arr_eq(read_all(drawn), read_all(skipped), N * sizeof(uint16_t));
    }
}

Test(random, distributions_have_their_moments)
{
    enum { N = 200000 };
    jk_vector *out = new_vector("double", 4 * N, NULL);
    run_body("out",
             "jk::random r(5, i); out[4 * i] = r.uniform(); out[4 * i + 1] = r.uniform_double();"
             "out[4 * i + 2] = r.normal(); out[4 * i + 3] = r.normal_double();",
             N, JK_ARGS(out));
    const double *drawn = read_all(out), moments[][3] = {{0.5, 1 / 3.0, 0.2}, {0, 1, 3}};
    for (int which = 0; which < 4; which++) {
        for (int k = 0, power = 1; k < 3; k++, power *= 2) {
            double sum = 0;
            for (int i = 0; i < N; i++)
                sum += pow(drawn[4 * i + which], power);
            cr_assert_float_eq(sum / N, moments[which / 2][k], (which < 2 ? 0.003 : 0.02) * power);
        }
    }
}
