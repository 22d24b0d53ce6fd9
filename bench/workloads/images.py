"""Blurs a frame's brightness, outlines its edges and equalises it: 8-bit RGB, with half between.

The first result includes the copies to and from the device. After it the frames stay there, as
between a decoder and an encoder. images_cupy.py is the same in CuPy.
"""

from typing import Any

from frames import FRAMES, dim_frame, verify
from workload import expect, now_us, report, time_each_us

import jitkiln
from jitkiln import For, Kernel, Vector

LEVELS = 256

SHARED_CODE = """
int nearest(int at, int size) { return min(max(at, 0), size - 1); }
uint8_t to_byte(float value) { return fminf(fmaxf(value, 0), 255) + 0.5f; }

template <class Sample> float binomial(Sample at) {
    return (at(-2) + at(2) + 4 * (at(-1) + at(1)) + 6 * at(0)) / 16;
}
"""
SPLIT = """
float red = rgb[3 * i], green = rgb[3 * i + 1], blue = rgb[3 * i + 2];
float grey = 0.299f * red + 0.587f * green + 0.114f * blue;
luma[i] = grey;
cb[i] = blue - grey;
cr[i] = red - grey;
"""
BLUR_ACROSS = """
out(y, x) = binomial([&](int step) -> float { return in(y, nearest(x + step, in.extent(1))); });
"""
BLUR_DOWN = """
out(y, x) = binomial([&](int step) -> float { return in(nearest(y + step, in.extent(0)), x); });
"""
OUTLINE = """
auto at = [&](int down, int across) -> float {
    return in(nearest(y + down, in.extent(0)), nearest(x + across, in.extent(1)));
};
float dx = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
float dy = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
level(y, x) = to_byte(at(0, 0) + 0.5f * sqrtf(dx * dx + dy * dy));
"""
# These two have a thread for each level.
COUNT = """
__shared__ int local[256];
local[threadIdx.x] = 0;
__syncthreads();
JK_GRID_STRIDE(at, level.size()) atomicAdd(&local[level[at]], 1);
__syncthreads();
atomicAdd(&counts[threadIdx.x], local[threadIdx.x]);
"""
EQUALISE = """
int darker = 0;
for (int level = 0; level <= threadIdx.x; level++) darker += counts[level];
curve[threadIdx.x] = 255.0 * darker / pixels;
__syncthreads();
counts[threadIdx.x] = 0; // For the next frame.
"""
JOIN = """
float grey = curve[level[i]], blue = cb[i], red = cr[i];
rgb[3 * i] = to_byte(grey + red);
rgb[3 * i + 1] = to_byte(grey - 0.509f * red - 0.194f * blue);
rgb[3 * i + 2] = to_byte(grey + blue);
"""


def record_pipeline(source: Vector, result: Vector, shape: tuple[int, int]) -> jitkiln.Graph:
    pixels = shape[0] * shape[1]
    luma, spare, cb, cr = (Vector.zeros(pixels, "half") for _ in range(4))
    level = Vector.zeros(pixels, "uint8_t")
    counts, curve = Vector.zeros(LEVELS, "int"), Vector.zeros(LEVELS, "float")
    luma_2d, spare_2d, level_2d = (jitkiln.views.array(x, shape) for x in (luma, spare, level))

    context = jitkiln.default_context()
    context.add_code(SHARED_CODE)
    split = For("rgb, luma, cb, cr", "i", SPLIT, name="split")
    blur_across = For("in, out", "y, x", BLUR_ACROSS, name="blur_across")
    blur_down = For("in, out", "y, x", BLUR_DOWN, name="blur_down")
    outline = For("in, level", "y, x", OUTLINE, name="outline")
    count = Kernel("level, counts", COUNT, name="count")
    equalise = Kernel("counts, pixels, curve", EQUALISE, name="equalise")
    join = For("level, curve, cb, cr, rgb", "i", JOIN, name="join")

    # Each stage is a loop or a kernel, its extent or its grid and block, and its arguments.
    stages: list[tuple[For | Kernel, tuple[Any, ...], tuple[object, ...]]] = [
        (split, (pixels,), (source, luma, cb, cr)),
        (blur_across, (shape,), (luma_2d, spare_2d)),
        (blur_down, (shape,), (spare_2d, luma_2d)),
        (outline, (shape,), (luma_2d, level_2d)),
        (count, (jitkiln.AUTO, LEVELS), (level, counts)),
        (equalise, (1, LEVELS), (counts, pixels, curve)),
        (join, (pixels,), (level, curve, cb, cr, result)),
    ]
    context.prepare([(routine, args, pixels) for routine, _, args in stages])
    with jitkiln.Graph() as graph:
        for routine, extent, args in stages:
            routine(*extent, *args)
    return graph


def main() -> None:
    frame = dim_frame()
    Vector.zeros(1, "uint8_t")  # Lets the driver finish starting.
    jitkiln.wait()

    start_us = now_us()
    source, result = Vector(frame), Vector.zeros(frame.size, "uint8_t")
    pipeline = record_pipeline(source, result, frame.shape[:2])
    pipeline()
    first = result.numpy()
    report("first", now_us() - start_us)
    report("steady", time_each_us(FRAMES, pipeline, jitkiln.wait))
    report("compiles", jitkiln.default_context().stats.compiles)

    expect((result.numpy() == first).all(), "The last frame differs from the first")
    verify(first.reshape(frame.shape))


if __name__ == "__main__":
    main()
