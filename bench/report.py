"""Runs the benchmarks, and prints each goal beside what was measured, the worst first.

python3 bench/report.py BUILD_FOLDER [FIGURES.tsv]

The figures are saved to the file if it does not exist, and read from it if it does.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from goals import Figures, Result, results

HERE = Path(__file__).parent
PROGRAMS = ["launch", "loops", "views", "graph", "algorithms", "long_loops", "width"]


def parse(text: str) -> Figures:
    lines = (line.split("\t") for line in text.splitlines() if "\t" in line)
    return {name: float(value) for name, value in lines}


def run(command: list[str | Path], environment: dict[str, str]) -> str:
    print("Running", *command, file=sys.stderr, flush=True)
    return subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def measure(build: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        # Nothing may come from an earlier run's cache, the driver's own included.
        environment = os.environ | {
            "CUDA_CACHE_DISABLE": "1",
            "CUPY_CACHE_DIR": f"{scratch}/cupy",
            "JITKILN_CACHE_DIR": f"{scratch}/jitkiln",
            "JITKILN_DEVICE": "cuda",
            "PYTORCH_KERNEL_CACHE_PATH": scratch,
            "PYTHONPATH": str(build / "python"),
        }
        commands: list[list[str | Path]] = [[build / "bench" / name] for name in PROGRAMS]
        commands.append([build / "bench/compile", f"{scratch}/compile"])
        commands += [[sys.executable, HERE / name] for name in ("peers.py", "python.py")]
        commands.append([sys.executable, HERE / "workloads/run.py", build])
        # These need compilers of their own; `make language-programs` builds them.
        languages = [build / "bench" / name for name in ("fortran", "ada")]
        commands += [[program] for program in languages if program.exists()]
        return "".join(run(command, environment) for command in commands)


def show(rows: list[Result]) -> None:
    print("| Goal | Measured | Wanted | |\n|---|---|---|---|")
    for row in sorted(rows, key=lambda row: row.margin):
        measured, wanted = f"{row.value:.3g}{row.unit}", f"{row.goal:g}{row.unit}"
        bound = "at least" if row.more_is_better else "at most"
        print(f"| {row.name} | {measured} | {bound} {wanted} | {'' if row.is_met else 'missed'} |")


def main() -> None:
    saved = Path(sys.argv[2]) if len(sys.argv) > 2 else None
    text = saved.read_text() if saved and saved.exists() else measure(Path(sys.argv[1]))
    if saved:
        saved.write_text(text)
    show(list(results(parse(text))))


if __name__ == "__main__":
    main()
