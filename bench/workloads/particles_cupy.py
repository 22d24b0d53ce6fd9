"""particles.c in CuPy: array expressions, and kernels where those cannot reach."""

import math

import cupy
import numpy
from workload import expect, now_us, report, scrambled, start_cupy, time_each_us, workload_size

PER_CELL, STEPS, SEED = 3, 200, 7
DT, STIFFNESS, FRICTION = 0.01, 2.0, 10.0
KEPT = math.exp(-FRICTION * DT)

PREAMBLE = """
__device__ int cell_of(const float *p, int side, int dx = 0, int dy = 0, int dz = 0) {
    int x = (int(p[0]) + dx + side) % side, y = (int(p[1]) + dy + side) % side;
    return ((int(p[2]) + dz + side) % side * side + y) * side + x;
}

template <class Visit>
__device__ void for_neighbours(const float *own, const float *points, const int *starts, int side,
                               Visit visit) {
    const float p[3] = {own[0], own[1], own[2]};
    for (int near = 0; near < 27; near++) {
        int cell = cell_of(p, side, near % 3 - 1, near / 3 % 3 - 1, near / 9 - 1);
        for (int j = starts[cell], end = starts[cell + 1]; j < end; j++) {
            float offset[3], square = 0;
            for (int axis = 0; axis < 3; axis++) {
                offset[axis] = p[axis] - points[3 * j + axis];
                offset[axis] -= side * floorf((offset[axis] + 0.5f * side) / side);
                square += offset[axis] * offset[axis];
            }
            if (square < 1) visit(j, offset, sqrtf(square));
        }
    }
}
"""

locate = cupy.ElementwiseKernel(
    "raw float32 x, int32 side",
    "uint16 cell",
    "cell = cell_of(&x[3 * i], side)",
    "locate",
    preamble=PREAMBLE,
)
weigh = cupy.ElementwiseKernel(
    "raw float32 x, raw int32 starts, int32 side",
    "float32 density",
    """
    float sum = 0;
    for_neighbours(&x[3 * i], &x[0], &starts[0], side, [&](int, const float *, float r) {
        sum += (1 - r) * (1 - r);
    });
    density = sum;
    """,
    "weigh",
    preamble=PREAMBLE,
)
repel = cupy.ElementwiseKernel(
    "raw float32 x, raw int32 starts, int32 side, raw float32 density, float32 stiffness",
    "raw float32 force",
    """
    float sum[3] = {};
    for_neighbours(&x[3 * i], &x[0], &starts[0], side, [&](int j, const float *offset, float r) {
        float push = r > 0 ? (density[i] + density[j]) * (1 - r) / r : 0;
        for (int axis = 0; axis < 3; axis++) sum[axis] += push * offset[axis];
    });
    for (int axis = 0; axis < 3; axis++) force[3 * i + axis] = stiffness * sum[axis];
    """,
    "repel",
    preamble=PREAMBLE,
)
tally = cupy.ElementwiseKernel(
    "uint16 cell, float32 vx, float32 vy, float32 vz, int32 columns",
    "raw float32 energy, raw int32 visitors",
    """
    atomicAdd(&energy[cell % columns], (vx * vx + vy * vy + vz * vz) / 2);
    atomicAdd(&visitors[cell % columns], 1);
    """,
    "tally",
)


class Simulation:
    def __init__(self, points: object, side: int) -> None:
        self.side = side
        self.position = cupy.asarray(points)
        self.count = len(self.position)
        self.velocity = cupy.zeros((self.count, 3), "float32")
        self.force = cupy.empty((self.count, 3), "float32")
        self.cells = cupy.asarray(numpy.arange(side**3 + 1, dtype="uint16"))
        self.random = cupy.random.default_rng(SEED)

    def advance(self) -> None:
        side, count, columns = self.side, self.count, self.side**2
        cell = locate(self.position, side, size=count)
        order = cupy.argsort(cell)
        cell, x, v = cell[order], self.position[order], self.velocity[order]
        starts = cupy.searchsorted(cell, self.cells).astype("int32")

        density = weigh(x, starts, side, size=count)
        repel(x, starts, side, density, STIFFNESS, self.force, size=count)
        v += DT * self.force

        self.energy, self.visitors = cupy.zeros(columns, "float32"), cupy.zeros(columns, "int32")
        tally(cell, v[:, 0], v[:, 1], v[:, 2], columns, self.energy, self.visitors)

        noise = self.random.standard_normal((count, 3), dtype=numpy.float32)
        self.velocity = KEPT * v + math.sqrt(1 - KEPT**2) * noise
        self.position = (x + DT * self.velocity) % float(side)

    def temperature(self) -> float:
        expect(self.visitors.get().sum() == self.count, "The map has lost particles")
        return float(self.energy.get().sum(dtype="float64")) / (1.5 * self.count)

    def verify(self) -> None:
        expect(abs(self.temperature() - 1) < 0.15, "The particles are not at the bath's heat")
        position, force = self.position.get(), self.force.get().astype("float64")
        expect(((position >= 0) & (position <= self.side)).all(), "A particle has left the box")
        net = numpy.linalg.norm(force.sum(axis=0))
        expect(net < 1e-5 * abs(force).sum(), "The forces do not cancel")


def main() -> None:
    count = workload_size(100_000)
    side = round(math.cbrt(count / PER_CELL))
    points = (scrambled(3 * count) >> 8).astype("float32").reshape(count, 3) * 2.0**-24 * side
    wait = start_cupy()

    start_us = now_us()
    simulation = Simulation(points, side)
    simulation.advance()
    first_temperature = simulation.temperature()
    report("first", now_us() - start_us)
    report("steady", time_each_us(STEPS, simulation.advance, wait))

    simulation.verify()
    report("check/temperature", first_temperature)


if __name__ == "__main__":
    main()
