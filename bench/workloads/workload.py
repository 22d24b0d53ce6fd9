"""What the Python workloads share. run.py says what a workload prints."""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy
from numpy.typing import NDArray


def expect(holds: object, message: str) -> None:
    if not holds:
        sys.exit(message)


def now_us() -> float:
    return time.perf_counter() * 1e6


def workload_size(usual: int) -> int:
    return int(os.environ.get("WORKLOAD_SIZE", usual))


def report(name: str, value: float) -> None:
    print(f"{name}\t{value:.12g}")


def time_each_us(repeats: int, run: Callable[[], object], wait: Callable[[], object]) -> float:
    start_us = now_us()
    for _ in range(repeats):
        run()
    wait()
    return (now_us() - start_us) / repeats


def start_cupy() -> Callable[[], object]:
    """Lets the driver finish starting, compiles nothing, and returns a function that waits."""
    import cupy

    cupy.zeros(1, "uint8")
    wait: Callable[[], object] = cupy.cuda.Device().synchronize
    wait()
    return wait


def scrambled(count: int) -> NDArray[Any]:
    """The words that scramble() in particles.c makes of 0, 1, 2 and so on."""
    word = numpy.arange(count, dtype="uint32")
    for _ in range(3):
        word = (word ^ word >> 15) * numpy.uint32(0x9E3779B1) + numpy.uint32(1)
    return word
