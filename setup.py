"""Builds the Python package's extension with the Makefile. The rest is in pyproject.toml."""

import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildWithMake(build_ext):
    def build_extension(self, extension):
        built = f"{self.build_temp}/python/jitkiln/_core.abi3.so"
        settings = [f"BUILD={self.build_temp}", f"PYTHON={sys.executable}"]
        # With -o a missing xxhash.h is an error. Under pip, make must not install system packages.
        subprocess.run(
            ["make", f"-j{os.cpu_count()}", "-o", "need-xxhash", *settings, built], check=True
        )
        target = self.get_ext_fullpath(extension.name)
        self.mkpath(os.path.dirname(target))
        self.copy_file(built, target)


setup(
    version=re.search(r'define JK_VERSION "(.*)"', Path("include/jitkiln.h").read_text())[1],
    ext_modules=[Extension("jitkiln._core", sources=[], py_limited_api=True)],
    cmdclass={"build_ext": BuildWithMake},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
