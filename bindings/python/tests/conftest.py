"""Tests run on a GPU if there is one, unless JITKILN_DEVICE says otherwise."""

import os
import subprocess
import sys
import textwrap

import pytest

import jitkiln

os.environ.setdefault("JITKILN_DEVICE", "auto")
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    if "JITKILN_CACHE_DIR" not in os.environ:
        os.environ["JITKILN_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def context():
    """A default context of the test's own, for one that adds code or counts compiles."""
    before, own = jitkiln.default_context(), jitkiln.Context()
    jitkiln.set_default_context(own)
    yield own
    jitkiln.set_default_context(before)


@pytest.fixture(scope="session")
def cpu():
    return jitkiln.Context("cpu")


@pytest.fixture
def gpu():
    if jitkiln.default_context().device.architecture == "cpu":
        pytest.skip("needs a GPU")
    return jitkiln.default_context()


@pytest.fixture
def sm_90():
    """A context that only compiles."""
    context = jitkiln.Context(architecture="sm_90")
    try:
        jitkiln.For("", "i", "", context=context).ptx(1)
    except jitkiln.UnavailableError:
        pytest.skip("needs NVRTC")
    return context


@pytest.fixture
def run_python():
    """Runs a script in a new process, which must end cleanly, and gives what it printed."""

    def run(script, **environment):
        done = subprocess.run(
            [sys.executable, "-W", "ignore::DeprecationWarning", "-c", textwrap.dedent(script)],
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run
