"""One loop, compiled for two element types, and checked against NumPy."""

import os

import numpy

import jitkiln

jitkiln.set_default_context(jitkiln.Context(os.environ.get("JITKILN_DEVICE", "auto")))
saxpy = jitkiln.For("a, x, y", "i", "y[i] = a * x[i] + y[i];", name="saxpy")

for dtype in (numpy.float32, numpy.float64):
    host = numpy.arange(1_000_000, dtype=dtype)
    x, y = jitkiln.Vector(host), jitkiln.Vector(numpy.ones_like(host))
    saxpy(len(x), 2.0, x, y)
    numpy.testing.assert_array_equal(y.numpy(), 2 * host + 1)
    print(f"{len(y)} elements of {y.type} are right on {saxpy.context.device.name}")
