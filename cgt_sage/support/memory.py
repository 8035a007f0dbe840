"""Looking ahead, for libraries that would end the process if an allocation failed."""

import resource
import sys
from pathlib import Path

MIB = 1 << 20


def spare_bytes() -> int | None:
    """Return by how much this process may still grow, or ``None`` if no cap is enforced."""
    cap, _ = resource.getrlimit(resource.RLIMIT_AS)
    if cap == resource.RLIM_INFINITY or sys.platform != "linux":
        return None
    return cap - int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()


def shortage(subject: str) -> MemoryError:
    """Return the error for work that there is no room for."""
    return MemoryError(f"{subject} needs more memory than this process may have")


def require_bytes(needed: int, subject: str) -> None:
    """Raise ``MemoryError`` if a cap leaves less than ``needed``."""
    spare = spare_bytes()
    if spare is not None and spare < needed:
        raise shortage(subject)
