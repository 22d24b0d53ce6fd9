"""Times a warm launch from Python beside CuPy's, and the import. Figures are in microseconds.

The contestants take turns, so that each meets the same clocks and the same noise. A batch is short
enough for the driver's queue, so that the time is the host's alone. The method is that of the
launches from C. Peers that are not installed, or not built, are left out.
"""

import compileall
import ctypes
import importlib.util
import itertools
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy

import jitkiln

COUNT = 1024
GRID, BLOCK = (COUNT // 256,), (256,)
BATCH = 100
TURNS = 301
IMPORTS = 11
BARE = Path(jitkiln.__file__).parents[2] / "bench/bare.so"

BODY = "y[i] = a * x[i] + y[i];"
KERNEL_BODY = f"int64_t i = blockIdx.x * (int64_t)blockDim.x + threadIdx.x; if (i < n) {BODY}"


class Contestant(NamedTuple):
    launch: Callable[[int], object]  # So many times.
    result: Any


def calling(function: Callable[..., object], *args: object, result: Any) -> Contestant:
    def launch(count: int) -> None:
        for _ in itertools.repeat(None, count):
            function(*args)

    return Contestant(launch, result)


def bare_drivers(kernel: Any, x: Any, y: Any) -> dict[str, Contestant]:
    """CuPy's compiled kernel, launched by a loop in C, and by the least that a binding could be."""
    bare, address = ctypes.PyDLL(str(BARE)), ctypes.c_void_p
    launch = bare.launch_bare
    launch.argtypes = [address, ctypes.c_float, address, address, ctypes.c_long, ctypes.c_int]
    bare.make_repeater.restype = ctypes.py_object
    in_c = Contestant(lambda count: launch(kernel.ptr, 1, x.data.ptr, y.data.ptr, COUNT, count), y)
    # Both add to one result, so each adds half as much as the other contestants.
    return {
        "driver": in_c,
        "empty binding": calling(bare.make_repeater(), COUNT, 2.0, x, y, result=y),
    }


def figure(name: str, value: float) -> None:
    print(f"python/{name}\t{value:.4f}", flush=True)


def ours(ones: Callable[[], Any], a: object = 2.0) -> Contestant:
    x, y = ones(), ones()
    return calling(jitkiln.For("a, x, y", "i", BODY), COUNT, a, x, y, result=y)


def our_contestants() -> dict[str, Contestant]:
    def ones() -> jitkiln.Vector:
        return jitkiln.Vector(numpy.ones(COUNT, numpy.float32))

    kernel, y = jitkiln.Kernel("a, x, y, n", KERNEL_BODY), ones()
    return {
        "vectors": ours(ones),
        "vectors, numpy scalar": ours(ones, numpy.float32(2)),
        "vectors, kernel": calling(kernel, GRID, BLOCK, 2.0, ones(), y, COUNT, result=y),
    }


def cupy_contestants() -> dict[str, Contestant]:
    import cupy

    def ones(shape: Any = COUNT) -> Any:
        return cupy.ones(shape, cupy.float32)

    source = f"""extern "C" __global__ void k(float a, float *x, float *y, long n) {{
        {KERNEL_BODY.replace("int64_t", "long")}
    }}"""
    raw, raw_y = cupy.RawKernel(source, "k"), ones()
    elementwise, y = cupy.ElementwiseKernel("T a, T x", "T y", "y = a * x + y"), ones()
    a = cupy.float32(2)
    limit = bare_drivers(raw.kernel, ones(), ones()) if BARE.exists() else {}
    return limit | {
        "cupy arrays": ours(ones),
        "cupy arrays, 2-d": ours(lambda: ones((32, COUNT // 32))),
        "cupy raw": calling(raw, GRID, BLOCK, (a, ones(), raw_y, COUNT), result=raw_y),
        "cupy elementwise": calling(elementwise, a, ones(), y, result=y),
    }


def torch_contestants(device: str) -> dict[str, Contestant]:
    import torch

    return {"torch arrays": ours(lambda: torch.ones(COUNT, device=device))}


def batch_us(contestant: Contestant) -> float:
    contestant.launch(1)  # Untimed, since it finds the GPU idle and the caches cold.
    start = time.perf_counter()
    contestant.launch(BATCH)
    elapsed = time.perf_counter() - start
    jitkiln.wait()  # The peers use the default stream too.
    return elapsed / BATCH * 1e6


def import_us() -> float:
    """With the package's bytecode at hand, as it is after pip has installed it."""
    script = "import time; t = time.perf_counter(); import jitkiln; print(time.perf_counter() - t)"
    compileall.compile_dir(jitkiln.__path__[0], quiet=1)
    return float(subprocess.check_output([sys.executable, "-c", script])) * 1e6


def main() -> None:
    on_cpu = jitkiln.default_context().device.architecture == "cpu"
    contestants = our_contestants()
    if on_cpu:
        contestants["numpy arrays"] = ours(lambda: numpy.ones(COUNT, numpy.float32))
    elif importlib.util.find_spec("cupy"):
        contestants |= cupy_contestants()
    if importlib.util.find_spec("torch"):
        contestants |= torch_contestants("cpu" if on_cpu else "cuda")

    turns = [[batch_us(each) for each in contestants.values()] for _ in range(TURNS)]
    for column, (name, contestant) in enumerate(contestants.items()):
        result = jitkiln.asvector(contestant.result).numpy()
        if not (result == 1 + 2 * (1 + BATCH) * TURNS).all():
            sys.exit(f"the result of {name} is wrong")
        figure(f"launch/{name}", statistics.median(turn[column] for turn in turns))
    figure("import", statistics.median(import_us() for _ in range(IMPORTS)))


if __name__ == "__main__":
    main()
