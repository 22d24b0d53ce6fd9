"""query.c in CuPy: each query becomes an ElementwiseKernel.

Without a key, its values then go to CuPy's own sum, min or max, which are CUB's. A ReductionKernel
would be one pass, but with several inputs it runs in a single block.
"""

import math
import sys
from typing import Any

import cupy
import numpy
from numpy.typing import NDArray
from workload import expect, now_us, report, start_cupy, time_each_us, workload_size

GROUPS, REPEATS = 256, 20
COLUMNS = (
    "float32 price, float32 discount, float64 balance, int32 customer, int16 day, "
    "uint8 quantity, uint8 region"
)
EMPTY = {"sum": 0.0, "min": math.inf, "max": -math.inf}
ATOMICS = {"sum": "atomicAdd", "min": "atomicMin", "max": "atomicMax"}

generate = cupy.ElementwiseKernel(
    "",
    COLUMNS,
    """
    unsigned word = i;
    auto draw = [&](unsigned limit) {
        for (int round = 0; round < 3; round++) word = (word ^ word >> 15) * 0x9E3779B1 + 1;
        return int((word >> 8) % limit);
    };
    price = draw(16000) / 16.0f;
    discount = draw(16) / 128.0f;
    balance = (draw(1000000) - 100000) / 100.0;
    customer = draw(1000000);
    day = draw(2557);
    quantity = 1 + draw(50);
    region = draw(25);
    """,
    "generate",
)


class Query:
    def __init__(self, text: str) -> None:
        text, _, self.key = text.strip().partition(" by ")
        text, _, test = text.partition(" where ")
        self.aggregate, _, value = text.partition(" ")
        expect(self.aggregate in EMPTY, "A query is: sum|min|max VALUE [where FILTER] [by KEY]")
        self.empty = EMPTY[self.aggregate]
        test = test or "true"
        if self.key:
            total = f"&totals[(unsigned char)({self.key})]"
            body = f"if ({test}) {ATOMICS[self.aggregate]}({total}, double({value}))"
            self.kernel = cupy.ElementwiseKernel(COLUMNS, "raw float64 totals", body, "grouped")
        else:
            body = f"value = ({test}) ? double({value}) : empty"
            inputs = f"{COLUMNS}, float64 empty"
            self.kernel = cupy.ElementwiseKernel(inputs, "float64 value", body, "whole")

    def run(self, table: list[Any]) -> Any:
        if not self.key:
            return getattr(self.kernel(*table, self.empty), self.aggregate)()
        totals = cupy.full(GROUPS, self.empty)
        self.kernel(*table, totals)
        return totals


def answer(queries: list[Query], table: list[Any]) -> list[NDArray[Any]]:
    queued = [query.run(table) for query in queries]
    return [totals.get().reshape(-1) for totals in queued]


def verify(table: list[Any]) -> None:
    queries = [Query("sum quantity where quantity > 9 by region"), Query("max quantity + region")]
    sums, greatest = answer(queries, table)
    quantity, region = (column.get() for column in table[-2:])
    expected = numpy.bincount(region, quantity * (quantity > 9), GROUPS)
    expect((sums == expected).all(), "A sum differs from the host's")
    expect(greatest[0] == (quantity + region).max(), "A maximum differs from the host's")


def main() -> None:
    rows = workload_size(1 << 24)
    queries = [Query(text) for text in sys.argv[1:] or sys.stdin if text.strip()]
    wait = start_cupy()

    start_us = now_us()
    table = [cupy.empty(rows, column.split()[0]) for column in COLUMNS.split(",")]
    generate(*table)
    answers = answer(queries, table)
    report("first", now_us() - start_us)
    report("steady", time_each_us(REPEATS, lambda: answer(queries, table), wait))

    for number, (query, totals) in enumerate(zip(queries, answers, strict=True), 1):
        for group in numpy.flatnonzero(totals != query.empty):
            report(f"check/{number}/{group}", totals[group])
    verify(table)


if __name__ == "__main__":
    main()
