"""The project's speed goals, each worked out from the benchmarks' figures."""

from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from statistics import geometric_mean

Figures = dict[str, float]


@dataclass(frozen=True)
class Result:
    name: str
    value: float
    goal: float
    unit: str
    more_is_better: bool

    @property
    def margin(self) -> float:
        """1 at the goal, and less when short of it."""
        if self.more_is_better:
            return self.value / self.goal
        return self.goal / self.value if self.value > 0 else float("inf")

    @property
    def is_met(self) -> bool:
        return self.margin >= 0.995  # As printed.


def at_least(name: str, value: float, goal: float, unit: str = "x") -> Result:
    return Result(name, value, goal, unit, more_is_better=True)


def at_most(name: str, value: float, goal: float, unit: str = "x") -> Result:
    return Result(name, value, goal, unit, more_is_better=False)


def matching(figures: Figures, pattern: str) -> Figures:
    """The figures that match, by the part of their name that the pattern's stars span."""
    start, end = pattern.index("*"), pattern.rindex("*") + 1 - len(pattern)
    return {
        name[start : end or None]: value
        for name, value in figures.items()
        if fnmatchcase(name, pattern)
    }


def ratios(figures: Figures, pattern: str, above: str, below: str) -> Figures:
    tops = matching(figures, f"{pattern}/{above}")
    bottoms = matching(figures, f"{pattern}/{below}")
    return {case: tops[case] / bottoms[case] for case in tops if case in bottoms}


def worst(
    name: str, cases: Figures, goal: float, *, least: bool = False, unit: str = "x"
) -> Result:
    case = (min if least else max)(cases, key=lambda case: cases[case])
    label = f"{name}; worst of {len(cases)}: {case}" if len(cases) > 1 else f"{name}: {case}"
    return Result(label, cases[case], goal, unit, more_is_better=least)


def launches(figures: Figures) -> Iterator[Result]:
    overheads = {
        case: time - figures["launch/driver"]
        for case, time in matching(figures, "launch/*").items()
    }
    for case, time in (overheads | matching(figures, "width/overhead/*")).items():
        if case != "driver":
            yield at_most(f"Warm launch over the driver: {case}", time, 0.1, " µs")
    for case, time in matching(figures, "languages/* launch").items():
        beside = figures[f"languages/{case} launch (C beside it)"]
        if "allocations" not in case:
            yield at_most(f"Warm launch over C: {case}", time - beside, 0.2, " µs")

    python = matching(figures, "python/launch/*")
    yield at_least(
        "Python launch, against ElementwiseKernel",
        python["cupy elementwise"] / python["vectors"],
        2,
    )
    yield at_least("Python launch, against RawKernel", python["cupy raw"] / python["vectors"], 1.7)
    yield at_least(
        "The bare driver's, against RawKernel", python["cupy raw"] / python["driver"], 1.7
    )
    yield at_least(
        "An empty binding's, against RawKernel", python["cupy raw"] / python["empty binding"], 1.7
    )
    for case in ("cupy arrays", "torch arrays"):
        yield at_least(
            f"Python launch on {case}, against RawKernel", python["cupy raw"] / python[case], 1
        )
    yield at_most("Python import", figures["python/import"] / 1000, 20, " ms")

    graph = {side: matching(figures, f"graph/{side}/*") for side in ("host", "gpu")}
    for update in ("", " with an update"):
        ours, bare = (
            max(times[way + update] for times in graph.values()) for way in ("replay", "driver")
        )
        yield at_most(f"Replay{update}, over a hand-built graph", ours / bare, 1.05)
    yield at_least(
        "Replay, against RawKernel's launch", python["cupy raw"] / graph["gpu"]["replay"], 4
    )


def loops(figures: Figures) -> Iterator[Result]:
    def shares(pattern: str) -> Figures:
        copy = figures["bandwidth/device copy"]
        return {case: 100 * rate / copy for case, rate in matching(figures, pattern).items()}

    every = shares("bandwidth/*/*")
    stencils = {case: share for case, share in every.items() if "stencil" in case}
    streams = {case: share for case, share in every.items() if case not in stencils}
    yield worst("Streaming loops, of copy bandwidth", streams, 95, least=True, unit="%")
    planar = shares("bandwidth/2-D stencil/*")
    linear = {case: share for case, share in stencils.items() if not case.startswith("2-D")}
    yield worst("Stencils, of copy bandwidth", linear, 80, least=True, unit="%")
    yield worst("2-D stencils, of copy bandwidth", planar, 80, least=True, unit="%")
    for case, share in shares("width/two indices/*").items():
        yield at_least(f"Stencil with two indices, of copy bandwidth: {case}", share, 80, "%")
    yield worst(
        "Untuned loops, of copy bandwidth", shares("width/bandwidth/*"), 95, least=True, unit="%"
    )

    over_cupy = ratios(figures, "loop/*", "cupy", "ours")
    over_plain = ratios(figures, "loop/*", "plain", "ours")
    yield at_least(
        "Streaming loops, against ElementwiseKernel", geometric_mean(over_cupy.values()), 3.3
    )
    yield at_least(
        "Streaming loops, against a thread for each element",
        geometric_mean(over_plain[case] for case in over_cupy),
        2,
    )
    yield worst(
        "Loops, over the best plain launch", ratios(figures, "loop/*", "ours", "best plain"), 1.05
    )
    yield worst("Views, over indexing by hand", ratios(figures, "view/*", "ours", "by hand"), 1.05)
    yield worst(
        "Copies, over the driver's", ratios(figures, "width/time/*", "ours", "driver"), 1.05
    )


def compiles(figures: Figures) -> Iterator[Result]:
    cold, disk = matching(figures, "cold/*"), matching(figures, "disk/*")
    yield at_most("First launch, over bare NVRTC", cold["ours"] / cold["nvrtc"], 1.1)
    for peer, name in (("cupy elementwise", "ElementwiseKernel"), ("jiterator", "jiterator")):
        yield at_least(f"First launch, against {name}", cold[peer] / cold["ours"], 2)
    yield at_least("First launch from disk, against RawKernel", disk["cupy raw"] / disk["ours"], 3)
    yield at_least("The same among 10,000 entries", disk["cupy raw"] / disk["ours among many"], 3)
    yield at_least(
        "64 loops prepared, against RawKernel", 64 * cold["cupy raw"] / figures["prepare/ours"], 20
    )
    yield at_most("Peak memory of that", figures["prepare/peak MiB"], 2048, " MiB")
    yield at_least(
        "Repeat compile with CUB, against NVRTC", figures["heavy/nvrtc"] / figures["heavy/ours"], 5
    )
    yield at_least(
        "The same for NVRTC with its own precompiled header",
        figures["heavy/nvrtc"] / figures["heavy/nvrtc precompiled"],
        5,
    )
    yield at_most("Host memory for a loop", figures["memory/KiB per loop"], 64, " KiB")


def algorithms(figures: Figures) -> Iterator[Result]:
    for name, goal, first_ms in (
        ("reduce", 1, 150),
        ("scan", 1, 150),
        ("select", 1, 0),
        ("sort", 1.1, 600),
    ):
        yield worst(
            f"{name.title()}, over CUB", ratios(figures, f"algorithm/{name}/*", "ours", "cub"), goal
        )
        if first_ms:
            yield at_most(f"First call of {name}", figures[f"first call/{name}"], first_ms, " ms")
    # CUB's partition is not stable, which spares it one of three passes over the data.
    for name, goal in (
        ("partition", 1.5),
        ("scan by key", 1.1),
        ("reduce by key", 1.1),
        ("sort by key", 1.1),
    ):
        cases = ratios(figures, f"algorithm/{name}/*", "ours", "cub")
        yield worst(f"{name.capitalize()}, over CUB", cases, goal)
    yield worst("Scratch memory, over CUB's", ratios(figures, "scratch/*", "ours", "cub"), 1.1)
    yield worst(
        "Scan, against CuPy", ratios(figures, "algorithm/scan/*", "cupy", "ours"), 2, least=True
    )
    for name, label, goal in (
        ("host sum", "Small sum to the host", 2.5),
        ("fused", "Fused reduction", 3),
    ):
        times = matching(figures, f"{name}/*")
        peers = {peer: times[peer] / times["ours"] for peer in ("cupy", "pytorch")}
        yield worst(f"{label}, against the peers", peers, goal, least=True)


def results(figures: Figures) -> Iterator[Result]:
    for group in (launches, loops, compiles, algorithms):
        yield from group(figures)
    for case, ratio in ratios(figures, "workload/*", "cupy", "ours").items():
        yield at_least(f"Workload, against CuPy: {case}", ratio, 2)
