// A kernel that sums through shared memory, with its block and grid left to occupancy.
#include "sample.h"

enum { N = 3000017 };

// It works for any block size, since it does not choose its own.
static const char body[] =
    "extern __shared__ int64_t partial[];\n"
    "int64_t sum = 0;\n"
    "JK_GRID_STRIDE(i, x.size())\n"
    "    sum += x[i];\n"
    "partial[threadIdx.x] = sum;\n"
    "for (unsigned step = 1; step < blockDim.x; step *= 2) {\n"
    "    __syncthreads();\n"
    "    if (threadIdx.x % (2 * step) == 0 && threadIdx.x + step < blockDim.x)\n"
    "        partial[threadIdx.x] += partial[threadIdx.x + step];\n"
    "}\n"
    "if (threadIdx.x == 0)\n"
    "    atomicAdd(&total[0], partial[0]);\n";

int main(void)
{
    jk_context *context = open_context();
    int *host = allocate(N, sizeof *host);
    for (int i = 0; i < N; i++)
        host[i] = i;

    jk_vector *x, *total;
    jk_kernel *sum;
    check(jk_vector_create(context, "int", N, host, &x));
    check(jk_vector_create(context, "int64_t", 1, NULL, &total));
    check(jk_kernel_create(context, "x, total", body, &sum));

    jk_launch launch = {.grid = {.x = JK_AUTO}, .shared_bytes_per_thread = sizeof(int64_t)};
    int block_size, blocks;
    check(jk_kernel_block_size(sum, &launch, JK_ARGS(x, total), &block_size));
    check(jk_kernel_resident_blocks(sum, &launch, JK_ARGS(x, total), &blocks));
    check(jk_kernel_launch(sum, &launch, JK_ARGS(x, total)));

    int64_t result;
    check(jk_vector_read(total, 0, 1, &result));
    printf("%d blocks of %d threads summed to %lld\n", blocks, block_size, (long long)result);

    free(host);
    jk_vector_destroy(x);
    jk_vector_destroy(total);
    jk_kernel_destroy(sum);
    jk_context_destroy(context);
    return verdict(result == (int64_t)N * (N - 1) / 2);
}
