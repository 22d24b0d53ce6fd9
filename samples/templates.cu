// An ordinary CUDA file, which knows nothing of jitkiln.

__constant__ float offset;
__device__ unsigned long long elements_scaled;

template <class T, int PER_THREAD>
__global__ void scale(T *values, int count, T factor)
{
    int first = blockIdx.x * blockDim.x * PER_THREAD + threadIdx.x;
    int done = 0;
#pragma unroll
    for (int step = 0; step < PER_THREAD; step++) {
        int at = first + step * blockDim.x;
        if (at < count) {
            values[at] = values[at] * factor + offset;
            done++;
        }
    }
    atomicAdd(&elements_scaled, (unsigned long long)done);
}

__global__ void ramp(float *values, int count)
{
    int at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at < count)
        values[at] = at;
}
