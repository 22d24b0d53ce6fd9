"""images.py in CuPy: ndimage for the filters, and an ElementwiseKernel for each chain of sums."""

from typing import Any

import cupy
import numpy
from cupyx.scipy import ndimage
from frames import FRAMES, dim_frame, verify
from workload import expect, now_us, report, start_cupy, time_each_us

LEVELS = 256
TO_BYTE = """
__device__ unsigned char to_byte(float value) { return fminf(fmaxf(value, 0.0f), 255.0f) + 0.5f; }
"""

split = cupy.ElementwiseKernel(
    "uint8 red, uint8 green, uint8 blue",
    "float16 luma, float16 cb, float16 cr",
    """
    float grey = 0.299f * red + 0.587f * green + 0.114f * blue;
    luma = grey;
    cb = blue - grey;
    cr = red - grey;
    """,
    "split",
)
outline = cupy.ElementwiseKernel(
    "float16 luma, float32 dx, float32 dy",
    "uint8 level",
    "level = to_byte(float(luma) + 0.5f * sqrtf(dx * dx + dy * dy))",
    "outline",
    preamble=TO_BYTE,
)
join = cupy.ElementwiseKernel(
    "uint8 level, raw float64 curve, float16 cb, float16 cr",
    "uint8 red, uint8 green, uint8 blue",
    """
    float grey = curve[level];
    red = to_byte(grey + float(cr));
    green = to_byte(grey - 0.509f * float(cr) - 0.194f * float(cb));
    blue = to_byte(grey + float(cb));
    """,
    "join",
    preamble=TO_BYTE,
)


class Pipeline:
    def __init__(self) -> None:
        sobel = numpy.outer([1, 2, 1], [-1, 0, 1]).astype("float32")
        self.sobels = [cupy.asarray(weights) for weights in (sobel, sobel.T.copy())]
        self.binomial = cupy.asarray(numpy.array([1, 4, 6, 4, 1], "float32") / 16)

    def __call__(self, source: Any, result: Any) -> None:
        luma, cb, cr = split(source[..., 0], source[..., 1], source[..., 2])
        for axis in (1, 0):
            luma = ndimage.correlate1d(luma, self.binomial, axis, mode="nearest")
        dx, dy = (ndimage.correlate(luma, w, numpy.float32, mode="nearest") for w in self.sobels)
        level = outline(luma, dx, dy)
        curve = cupy.bincount(level.ravel(), minlength=LEVELS).cumsum() * (255 / level.size)
        join(level, curve, cb, cr, result[..., 0], result[..., 1], result[..., 2])


def main() -> None:
    frame = dim_frame()
    wait = start_cupy()

    start_us = now_us()
    source, result = cupy.asarray(frame), cupy.empty(frame.shape, "uint8")
    pipeline = Pipeline()
    pipeline(source, result)
    first = result.get()
    report("first", now_us() - start_us)
    report("steady", time_each_us(FRAMES, lambda: pipeline(source, result), wait))

    expect((result.get() == first).all(), "The last frame differs from the first")
    verify(first)


if __name__ == "__main__":
    main()
