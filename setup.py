"""Compile every module that has a `.pxd` beside it, in Cython's pure-Python mode."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # C types are in the .pxd files; annotations are for mypy
    "infer_types": True,
    "cdivision": True,
    "cpow": True,
    "auto_pickle": False,
    "binding": False,  # halves the cost of a method call
    "embedsignature": True,
    "embedsignature.format": "clinic",
}
# Fused multiply-adds would break compensated sums and make results differ between processors.
FLAGS = (
    []
    if sys.platform == "win32"
    else ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]
)
CHECKS = []
if os.environ.get("PRIORSTREAM_SANITIZE"):
    CHECKS = ["-fsanitize=address,bounds", "-fno-sanitize-recover=all"]
    FLAGS += ["-O1", "-g", *CHECKS]

sources = [path.with_suffix(".py") for path in sorted(Path("src").rglob("*.pxd"))]
extensions = [
    Extension(
        ".".join(path.with_suffix("").parts[1:]),
        [str(path)],
        extra_compile_args=FLAGS,
        extra_link_args=CHECKS,
    )
    for path in sources
    if path.exists()
]

if __name__ == "__main__":
    jobs = os.cpu_count() or 1
    setup(
        ext_modules=cythonize(
            extensions,
            build_dir="build/c",
            include_path=["src"],
            compiler_directives=DIRECTIVES,
            nthreads=jobs if sys.platform == "linux" else 0,
        ),
        options={"build_ext": {"parallel": jobs}},
    )
