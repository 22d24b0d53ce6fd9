// Filling, copying and swapping.
#include "algorithms/job.h"

static const char header[] = "jitkiln/algorithms/basics.h";

jk_status jk_fill(jk_vector *out, jk_arg value)
{
    static const struct library_routine fill = {"fill", header, "out, value", "i",
                                                "jk::write(out, i, value);"};
    REQUIRE(out);
    struct job job = job_begin(out->context);
    job_output(&job, "out", out, ANY_COUNT);
    job_value(&job, "value", value);
    job_loop(&job, &fill, out->count, JK_ARGS(out, value));
    return finish(job_end(&job));
}

jk_status jk_copy(const jk_vector *in, jk_vector *out)
{
    REQUIRE(in);
    REQUIRE(out);
    struct job job = job_begin(in->context);
    job_output(&job, "out", out, in->count);
    job_copy(&job, job_input(&job, "in", in, ANY_COUNT, READS_IN_STEP), out);
    return finish(job_end(&job));
}

jk_status jk_swap(jk_vector *left, jk_vector *right)
{
    static const struct library_routine swap = {"swap", header, "left, right", "i",
                                                "const auto kept = jk::read(left, i);\n"
                                                "jk::write(left, i, jk::read(right, i));\n"
                                                "jk::write(right, i, kept);"};
    REQUIRE(left);
    REQUIRE(right);
    struct job job = job_begin(left->context);
    job_output(&job, "left", left, ANY_COUNT);
    job_output(&job, "right", right, left->count);
    job_loop(&job, &swap, left->count, JK_ARGS(left, right));
    return finish(job_end(&job));
}
