"""
Group games under a memory cap. It is a script, since GAP takes its memory when it starts.

GAP's own answer to a shortage is to end the process.
"""

import resource
from pathlib import Path

import pytest

from cgt_sage.all import DNG, GEN, FreeGroup, libgap


def allow(mib):
    size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
    resource.setrlimit(resource.RLIMIT_AS, (size + (mib << 20), ceiling))


def live_bytes():
    libgap.collect()
    return 1024 * int(libgap.GasmanStatistics()["full"]["livekb"])


def presented_group():
    """It has order 10752. Its redundant generators make the table of cosets large."""
    free = FreeGroup(40)
    a, b, *copies = free.gens()
    return free / [a**2, b**3, (a * b) ** 7, (a * b / a / b) ** 8, *(x / a for x in copies)]


def main():
    allow(100)
    with pytest.raises(MemoryError):  # no room to start GAP
        GEN("M11")
    allow(200)
    libgap(1)  # takes a pool of 128 MiB
    allow(100)
    assert GEN("M11").nim_value() == 1
    allow(30)
    group, held = presented_group(), live_bytes()
    for _ in range(2):
        with pytest.raises(MemoryError):  # no room to read the table
            DNG("S12")
        with pytest.raises(MemoryError):  # runs out in the middle
            GEN(group)
        assert live_bytes() < held + (5 << 20)
        assert GEN("M12").nim_value() == 1
    allow(20_000)
    assert DNG("S12").nim_value() == 0
    assert len(list(GEN(group).moves())) == 10752
    print("GAP is still there")


if __name__ == "__main__":
    main()
