"""The examples of docs/python.md run in order, given the names that they leave to the reader."""

import re
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

import jitkiln
from jitkiln import Context, For, Kernel, Vector

PAGE = Path(__file__).parents[3] / "docs/python.md"
SOURCE = """
__device__ float offset;
__device__ long long total = 7;
template <class Real, int Step>
__global__ void scale(Real *x, int n, Real factor)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) x[i] = factor * x[i] + offset;
}
"""
TUNED = """
for (int k = 0; k < ITEMS; k++)
    if (int64_t i = JK_THREAD_INDEX * ITEMS + k; i < x.size()) y[i] = x[i];
"""


def bake_a_bundle(architecture):
    command = Path(jitkiln.__file__).parents[2] / "bin/jitkiln"
    if not command.exists():
        pytest.skip("needs the jitkiln command")
    For("", "i", "", context=Context(record_path="record"))(1)
    subprocess.run([command, "bake", "record", "-a", architecture, "-o", "app.bundle"], check=True)


def test_the_examples_run(context, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    bake_a_bundle(context.device.architecture)
    on_cpu = context.device.architecture == "cpu"
    if on_cpu:
        monkeypatch.setitem(sys.modules, "cupy", numpy)
    pytest.importorskip("cupy")
    names = {
        "numpy": numpy,
        "torch": numpy if on_cpu else pytest.importorskip("torch"),
        "For": For,
        "vector_of": jitkiln.vector_of,
        "n": 10,
        "keys": Vector([2, 3, 1]),
        "values": Vector([20, 30, 10]),
        "source": SOURCE,
        "loop": For("state, pairs", "i", "state.cells[i] = state.rate * pairs[i].value;"),
        "kernel": Kernel("x, y", TUNED),
    }
    for example in re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL):
        exec(example, names)

    assert capsys.readouterr().out == "3000.0\n"
    assert list(names["values"]) == [30, 20, 10]
    assert (names["total"], names["peak"], names["dot"]) == (45, 9, 20)
    assert list(names["y"]) == [2 * i + 1.5 for i in range(10)]
