"""
Run tests, and make ``operator new`` fail once at each place of the kernel that they reach.

The arguments go to pytest. It needs Linux on x86-64, binutils, and a Python that is linked to a
shared ``libpython``, whose functions can be intercepted.
"""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"

SUBJECTS = "kernel forms universes games loopy heaps generation lattice".split()
# The forks would upset the tests that depend on a clock.
UNTIMED = "not interrupt and not ctrl_c and not thread and not reference"
DEFAULT_TESTS = [*(f"tests/{subject}" for subject in SUBJECTS), "-n2", "-k", UNTIMED]


def function_at(module: str, offset: str) -> str:
    found = subprocess.check_output(["addr2line", "-fC", "-e", module, offset], text=True)
    return found.partition("(")[0]


def main(arguments: list[str]) -> int:
    library, report = BUILD / "failing_new.so", BUILD / "allocations.tsv"
    compiler = os.environ.get("CXX", "c++").split()
    source = HERE / "failing_new.cpp"
    subprocess.run([*compiler, "-O1", "-shared", "-fPIC", source, "-o", library], check=True)
    report.write_text("")
    environment = os.environ | {
        "LD_PRELOAD": str(library),
        "CGT_KERNEL": str(BUILD / "editable"),
        "CGT_REPORT": str(report),
    }
    command = [sys.executable, "-m", "pytest", "-q", *(arguments or DEFAULT_TESTS)]
    tests = subprocess.run(command, env=environment)
    rows = [line.split("\t") for line in report.read_text().splitlines()]
    uncaught = {(module, offset) for verdict, module, offset in rows if verdict == "uncaught"}
    for name in sorted({function_at(*place) for place in uncaught}):
        print(f"uncaught in {name}")
    print(f"{len(rows)} allocations made to fail; {len(uncaught)} places do not catch that")
    return 1 if tests.returncode or uncaught or not rows else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
