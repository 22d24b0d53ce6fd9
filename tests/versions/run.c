// usage: run [BUNDLE]
//
// Runs a short and a long loop, a kernel and a sort, and checks their results. Given a bundle, it
// has neither NVRTC nor a cache, and checks that nothing was compiled. Without one it compiles, so
// that JITKILN_RECORD can note what to bake.
#include <jitkiln/algorithms.h>

#include "../../samples/sample.h"

// Long enough for a loop's fastest shape. The factor is odd, so the product permutes the indices.
enum { COUNT = 1 << 22, SHORT_COUNT = 1000, FACTOR = 40503, BLOCK_SIZE = 256 };

static jk_context *open_bundle(const char *path)
{
    jk_context *context;
    check(jk_context_create(&(jk_options){.nvrtc_path = "/nowhere", .cache_dir = ""}, &context));
    check(jk_add_bundle_file(context, path));
    return context;
}

static unsigned scattered(unsigned index)
{
    return index * FACTOR % COUNT;
}

static unsigned mirrored(unsigned index)
{
    return scattered(index ^ (BLOCK_SIZE - 1));
}

static unsigned sorted(unsigned index)
{
    return index;
}

static bool holds(const jk_vector *vector, unsigned (*expected)(unsigned))
{
    unsigned *host = allocate(COUNT, sizeof *host), same = 0;
    check(jk_vector_read(vector, 0, COUNT, host));
    while (same < COUNT && host[same] == expected(same))
        same++;
    free(host);
    return same == COUNT;
}

int main(int argc, char **argv)
{
    jk_context *context = argc > 1 ? open_bundle(argv[1]) : open_context();
    jk_vector *x;
    jk_for *scatter;
    jk_kernel *mirror;
    check(jk_vector_create(context, "unsigned", COUNT, NULL, &x));
    check(jk_for_create(context, "factor, x", "i", "x[i] = i * factor % x.size();", &scatter));
    check(jk_kernel_create(context, "x",
                           "__shared__ unsigned tile[256];\n"
                           "unsigned &mine = x[blockIdx.x * 256 + threadIdx.x];\n"
                           "tile[threadIdx.x] = mine;\n"
                           "__syncthreads();\n"
                           "mine = tile[255 - threadIdx.x];",
                           &mirror));

    check(jk_for_launch_n(scatter, SHORT_COUNT, JK_ARGS(FACTOR, x)));
    check(jk_for_launch(scatter, SHORT_COUNT, COUNT, JK_ARGS(FACTOR, x)));
    bool right = holds(x, scattered);
    jk_launch launch = {.grid.x = COUNT / BLOCK_SIZE, .block.x = BLOCK_SIZE};
    check(jk_kernel_launch(mirror, &launch, JK_ARGS(x)));
    right &= holds(x, mirrored);
    check(jk_sort(x, jk_arg_operator(JK_LESS)));
    right &= holds(x, sorted);

    jk_stats stats;
    check(jk_context_stats(context, &stats));
    printf("%d programs from the bundle, %d compiles\n", (int)stats.bundle_hits,
           (int)stats.compiles);
    jk_kernel_destroy(mirror);
    jk_for_destroy(scatter);
    jk_vector_destroy(x);
    jk_context_destroy(context);
    return verdict(right && (argc == 1 || (stats.bundle_hits && !stats.compiles)));
}
