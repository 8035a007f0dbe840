"""
Making GAP raise an error, where it would end the process, when memory is capped.

GAP reserves a pool of addresses when it starts, and exits once its workspace can grow no further.
It also has a soft bound, its option ``-o``, past which it raises an ordinary error. No function of
GAP moves that bound, so it is set here through the variable in GAP's library.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

from cgt_sage.support.memory import MIB, require_bytes, spare_bytes

_TO_START = 256 * MIB
# GAP sees that it has passed the bound only between two statements.
_LEAST_MARGIN = 16 * MIB


class Workspace:
    """The memory of GAP's objects. Making an instance does not start GAP."""

    def __init__(self) -> None:
        from sage.libs.gap import util

        library = ctypes.PyDLL(util.__file__)
        self._leave_all_calls = getattr(library, "SWITCH_TO_BOTTOM_LVARS", lambda: None)
        try:
            self._pool_bytes = ctypes.c_ssize_t.in_dll(library, "SyAllocPool")
            self._bound_kib = ctypes.c_ssize_t.in_dll(library, "SyStorMax")
        except ValueError:  # a GAP with another memory manager, which is left to itself
            self._pool_bytes, self._bound_kib = ctypes.c_ssize_t(1 << 62), ctypes.c_ssize_t(0)
        self._bound_set = 0

    def require_room_to_start(self) -> None:
        """Raise ``MemoryError`` if GAP has not started and would fail to."""
        if not self._pool_bytes.value:
            require_bytes(_TO_START, "starting GAP")

    def drop_abandoned_calls(self) -> None:
        """Let go of the variables of calls that an error ended, which GAP would keep for good."""
        self._leave_all_calls()

    def safe_size(self) -> int | None:
        """Return the bytes to which the workspace may grow, or ``None`` if there is no cap."""
        spare = spare_bytes()
        if spare is None:
            return None
        # The pool grows by half at a time. Python and the kernel need some of what is spare.
        size = pool = self._pool_bytes.value
        while size + size // 2 <= pool + spare // 2:
            size += size // 2
        return size - max(_LEAST_MARGIN, size // 8)

    @contextmanager
    def bounded(self, size: int | None) -> Iterator[None]:
        """Lower the soft bound for a while."""
        own = self._bound_kib.value
        wanted = own if size is None else size >> 10
        with self._bound_at(min(own or wanted, wanted)):
            yield

    @contextmanager
    def unbounded(self) -> Iterator[None]:
        """Lift the soft bound for a while."""
        with self._bound_at(0):
            yield

    def has_overrun(self) -> bool:
        """Return whether GAP has passed the present bound. It shows that by raising the bound."""
        return self._bound_kib.value != self._bound_set

    @contextmanager
    def _bound_at(self, kib: int) -> Iterator[None]:
        previous = self._bound_kib.value, self._bound_set
        try:
            self._bound_kib.value = self._bound_set = kib
            yield
        finally:
            self._bound_kib.value, self._bound_set = previous
