"""The input of the image pipelines, and the checks of their output."""

from typing import Any

import numpy
from numpy.typing import NDArray
from workload import expect, report, scrambled, workload_size

FRAMES = 50
LUMA = [0.299, 0.587, 0.114]


def dim_frame() -> NDArray[Any]:
    """Noisy, tinted tiles on a ramp, as 8-bit RGB. $WORKLOAD_SIZE is its height."""
    height = workload_size(2160)
    width = height * 16 // 9
    y, x = numpy.ogrid[:height, :width]
    scene = (40 + 60 * x // width + 20 * ((x // 24 + y // 24) % 2)).astype("uint8")
    noise = (scrambled(height * width) >> 28).astype("uint8").reshape(height, width)
    return numpy.stack([scene + noise + 6, scene + noise // 2, scene + 15 - noise], axis=-1)


def verify(frame: NDArray[Any]) -> None:
    """An equalised frame's brightness is spread evenly. The figures depend on every stage."""
    sample = frame[:: max(1, len(frame) // 200)].astype("float64")
    luma = sample @ LUMA
    shares = numpy.array([0.1, 0.3, 0.5, 0.7, 0.9])
    error = abs(numpy.quantile(luma, shares) / 255 - shares).max()
    expect(error < 0.05, "The frame's brightness is not spread evenly")
    for channel, name in enumerate(["red", "green", "blue"]):
        report(f"check/{name}", sample[..., channel].mean())
    report("check/left", luma[:, : luma.shape[1] // 2].mean())
    report("check/detail", abs(numpy.diff(luma)).mean())
