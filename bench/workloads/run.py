"""Times three whole programs beside the same in CuPy, and prints the figures in microseconds.

python3 bench/workloads/run.py BUILD_FOLDER [WORKLOAD ...]

Each program checks its own results, and prints lines of a name, a tab and a number:

    first      the time from the end of the driver's start-up to the first complete result
    steady     the time for each later step, set of queries or frame
    compiles   how often jitkiln ran the compiler
    check/...  a result that must be the same on both sides
"""

import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
# How far the sides' results may differ, since they round and add in different orders.
TOLERANCES = {"particles": 1e-4, "query": 1e-6, "images": 2e-3}

Command = list[str | Path]
Figures = dict[str, float]


def run(command: Command, cache: str) -> Figures:
    caches = {"JITKILN_CACHE_DIR": cache, "CUPY_CACHE_DIR": cache, "CUDA_CACHE_DISABLE": "1"}
    with (HERE / "queries.txt").open() as queries:
        output = subprocess.check_output(command, env=os.environ | caches, stdin=queries, text=True)
    return {name: float(value) for name, value in map(str.split, output.splitlines())}


def measure(workload: str, side: str, command: Command) -> Figures:
    """Prints one side's figures, and returns its results."""
    with tempfile.TemporaryDirectory() as cache:
        cold, *warm = (run(command, cache) for _ in range(3))
    if any(figures.get("compiles") for figures in warm):
        sys.exit(f"{workload}: a warm start compiled")
    times_us = {
        "cold": cold["first"],
        "warm": min(figures["first"] for figures in warm),
        "steady": min(figures["steady"] for figures in (cold, *warm)),
    }
    for phase, time_us in times_us.items():
        print(f"workload/{workload}/{phase}/{side}\t{time_us:.1f}", flush=True)
    return {name: value for name, value in cold.items() if name.startswith("check/")}


def compare(workload: str, ours: Figures, theirs: Figures) -> None:
    for name in sorted(ours.keys() | theirs.keys()):
        our, their = ours.get(name, math.nan), theirs.get(name, math.nan)
        if not math.isclose(our, their, rel_tol=TOLERANCES[workload]):
            sys.exit(f"{workload}: {name} is {our} with jitkiln and {their} with CuPy")


def main() -> None:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= TOLERANCES.keys():
        sys.exit(f"Usage: run.py BUILD_FOLDER [{'|'.join(TOLERANCES)} ...]")
    for workload in sys.argv[2:] or TOLERANCES:
        script, program = HERE / f"{workload}.py", Path(sys.argv[1], "bench", workload)
        ours = measure(workload, "ours", [sys.executable, script] if script.exists() else [program])
        theirs = measure(workload, "cupy", [sys.executable, HERE / f"{workload}_cupy.py"])
        compare(workload, ours, theirs)


if __name__ == "__main__":
    main()
