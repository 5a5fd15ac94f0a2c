"""Builds the C++ core and its Cython bindings. Everything else is in pyproject.toml."""

import os
import runpy
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

GENERATED = Path("build/generated")

# No -march: csrc/ picks vector instructions at run time. No contraction into fused multiply-adds:
# it would make trained weights depend on the processor.
FLAGS = ["-std=c++17", "-O3", "-g0", "-pthread", "-ffp-contract=off", "-fvisibility=hidden"]


def extension(name: str) -> Extension:
    """The binding `name`, with the C++ of the folder of that name."""
    core = sorted(map(str, Path("csrc", name).glob("*.cpp")))
    return Extension(
        f"nercfast._native.{name}",
        sources=[f"nercfast/_native/{name}.pyx", *core],
        depends=sorted(map(str, Path("csrc").rglob("*.h"))),
        include_dirs=["csrc", str(GENERATED)],
        language="c++",
        extra_compile_args=FLAGS,
        extra_link_args=["-pthread"],
    )


runpy.run_path("csrc/unicode_tables.py")["write"](GENERATED / "unicode_tables.inc")
setup(
    ext_modules=cythonize(
        [extension(binding.stem) for binding in sorted(Path("nercfast/_native").glob("*.pyx"))],
        build_dir="build/cython",
        compiler_directives={"language_level": 3},
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
