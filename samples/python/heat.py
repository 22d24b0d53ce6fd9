"""Heat spreading over a plate: arrays with two indices, and a graph that replays the steps.

The arrays are CuPy's on a GPU and NumPy's on the CPU. Neither is copied.
"""

import importlib
import importlib.util

import numpy

import jitkiln

SIDE, STEPS = 128, 200

has_cupy = importlib.util.find_spec("cupy") is not None
jitkiln.set_default_context(jitkiln.Context("auto" if has_cupy else "cpu"))
device = jitkiln.default_context().device
arrays = numpy if device.architecture == "cpu" else importlib.import_module("cupy")

step = jitkiln.For(
    "rate, old, next",
    "i, j",
    """auto around = old(i - 1, j) + old(i + 1, j) + old(i, j - 1) + old(i, j + 1);
       next(i, j) = old(i, j) + rate * (around - 4 * old(i, j));""",
)

plate = arrays.zeros((SIDE, SIDE), arrays.float32)
plate[0] = 100
spare, expected = plate.copy(), plate.copy()

inside = (range(1, SIDE - 1), range(1, SIDE - 1))
with jitkiln.Graph() as two_steps:
    step(inside, 0.2, plate, spare)
    step(inside, 0.2, spare, plate)
for _ in range(STEPS // 2):
    two_steps()

for _ in range(STEPS):
    around = expected[:-2, 1:-1] + expected[2:, 1:-1] + expected[1:-1, :-2] + expected[1:-1, 2:]
    expected[1:-1, 1:-1] += 0.2 * (around - 4 * expected[1:-1, 1:-1])
arrays.testing.assert_allclose(plate, expected, atol=1e-3)
print(f"After {STEPS} steps on {device.name} the mean is {float(plate.mean()):.3f} degrees")
