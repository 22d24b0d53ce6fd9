"""Times CuPy and PyTorch on the work of the C benchmarks, and prints its figures in their form."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import cupy
import torch

SMALL = 1024
LARGE = 1 << 28
TRIALS = 21

TYPES = {"uint8_t": cupy.uint8, "half": cupy.float16, "float": cupy.float32}
BODIES = {
    "fill": ("T a", "z = a"),
    "copy": ("T x", "z = x"),
    "axpy": ("T a, T x, T y", "z = a * x + y"),
    "branch": ("T a, T x", "if (x > a) z = x; else z = a + a"),
}


def figure(name: str, value: float) -> None:
    print(f"{name}\t{value:.4f}", flush=True)


def expect(condition: object, message: str) -> None:
    if not condition:
        sys.exit(message)


def gpu_time_us(run: Callable[..., object], *args: object) -> float:
    start, stop = cupy.cuda.Event(), cupy.cuda.Event()
    times = []
    for _ in range(7):
        run(*args)
        start.record()
        run(*args)
        stop.record()
        stop.synchronize()
        times.append(float(cupy.cuda.get_elapsed_time(start, stop)) * 1e3)
    return statistics.median(times)


def time_loops() -> None:
    for type_name, dtype in TYPES.items():
        x = cupy.random.randint(0, 8, LARGE, dtype=cupy.int32).astype(dtype)
        y = cupy.random.randint(0, 32, LARGE, dtype=cupy.int32).astype(dtype)
        z = cupy.empty_like(x)
        a = dtype(3)
        expected = {"fill": a, "copy": x, "axpy": a * x + y, "branch": cupy.where(x > a, x, a + a)}
        for name, (params, body) in BODIES.items():
            kernel = cupy.ElementwiseKernel(params, "T z", body, name)
            args = [{"a": a, "x": x, "y": y}[param[-1]] for param in params.split(",")]
            figure(f"loop/{name}/{type_name}/28/cupy", gpu_time_us(kernel, *args, z))
            expect((z == expected[name]).all(), f"CuPy's {name} is wrong")


def host_time_us(run: Callable[[], object]) -> float:
    times = []
    for _ in range(201):
        start = time.perf_counter()
        run()
        times.append((time.perf_counter() - start) * 1e6)
    return statistics.median(times)


def time_algorithms(name: str, small: Any, large: Any, library: Any) -> None:
    def fused() -> float:
        squares = large * large
        return float(library.where(squares > 0.25, squares, 0).sum())

    figure(f"host sum/{name}", host_time_us(lambda: small.sum().item()))
    expect(small.sum().item() == 1 << 15, f"{name}'s sum is wrong")
    figure(f"fused/{name}", host_time_us(fused))
    expect(abs(fused() / len(large) - 7 / 24) < 1e-3, f"{name}'s fused sum is wrong")

    calls = {
        "reduce": large.sum,
        "scan": lambda: library.cumsum(large, 0),
        "select": lambda: large[large > 0.5],
        "sort": lambda: library.sort(large),
    }
    for algorithm, call in calls.items():
        figure(f"algorithm/{algorithm}/float/26/{name}", gpu_time_us(call))


def first_raw_launch_us(number: int) -> float:
    x, y = cupy.zeros(SMALL, cupy.float32), cupy.zeros(SMALL, cupy.float32)
    source = f"""extern "C" __global__ void k(float a, float *x, float *y, long n) {{
        long i = blockIdx.x * (long)blockDim.x + threadIdx.x;
        if (i < n) y[i] = a * x[i] + {number};
    }}"""
    start = time.perf_counter()
    cupy.RawKernel(source, "k")((SMALL // 256,), (256,), (cupy.float32(2), x, y, SMALL))
    elapsed = time.perf_counter() - start
    expect(y[-1] == number, "CuPy's RawKernel is wrong")
    return elapsed * 1e6


def first_elementwise_launch_us(number: int) -> float:
    x, y = cupy.zeros(SMALL, cupy.float32), cupy.zeros(SMALL, cupy.float32)
    start = time.perf_counter()
    cupy.ElementwiseKernel("T a, T x", "T y", f"y = a * x + {number}")(cupy.float32(2), x, y)
    elapsed = time.perf_counter() - start
    expect(y[-1] == number, "CuPy's ElementwiseKernel is wrong")
    return elapsed * 1e6


def first_jiterator_launch_us(number: int) -> float:
    x = torch.zeros(SMALL, device="cuda")
    source = f"template <typename T> T k{number}(T x) {{ return 2 * x + {number}; }}"
    start = time.perf_counter()
    y = torch.cuda.jiterator._create_jit_fn(source)(x)
    elapsed = time.perf_counter() - start
    expect(y[-1] == number, "PyTorch's jiterator is wrong")
    return elapsed * 1e6


def median_of_first(launch_us: Callable[[int], float]) -> float:
    return statistics.median(launch_us(number) for number in range(1, TRIALS + 1))


def main() -> None:
    if sys.argv[1:] == ["--from-disk"]:
        figure("disk/cupy raw", median_of_first(first_raw_launch_us))
        return
    figure("cold/cupy raw", median_of_first(first_raw_launch_us))
    figure("cold/cupy elementwise", median_of_first(first_elementwise_launch_us))
    figure("cold/jiterator", median_of_first(first_jiterator_launch_us))
    subprocess.run([sys.executable, __file__, "--from-disk"], check=True)
    time_loops()
    small = cupy.full(1 << 16, 0.5, cupy.float32)
    large = cupy.random.random(1 << 26, dtype=cupy.float32)
    time_algorithms("cupy", small, large, cupy)
    time_algorithms("pytorch", torch.from_dlpack(small), torch.from_dlpack(large), torch)


if __name__ == "__main__":
    main()
