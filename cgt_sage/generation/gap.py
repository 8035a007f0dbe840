"""The one door to GAP, which only one thread may use at a time."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from cgt_sage.generation.gap_memory import Workspace
from cgt_sage.support.memory import shortage

# What GAP reports in place of an interrupt that arrives while it reads one of its data files.
_INTERRUPTED_READ = "was not in any namespace"
# What the system's loader reports in place of a shortage of memory.
_FAILED_LOAD = "failed to map segment"


class _Turn:
    lock = threading.RLock()


def _unlock_in_child() -> None:
    _Turn.lock = threading.RLock()


os.register_at_fork(after_in_child=_unlock_in_child)


class Gap:
    """GAP's global functions, and those of ``routines.g``, as attributes."""

    def __init__(self) -> None:
        self.workspace = Workspace()
        self.workspace.require_room_to_start()
        from sage.libs.gap.libgap import libgap

        self.convert, self._libgap = libgap, libgap
        self.fail = libgap.eval("fail")
        routines = libgap.eval(Path(__file__).with_name("routines.g").read_text())
        vars(self).update({str(name): routines[str(name)] for name in routines.RecNames()})

    def __getattr__(self, name: str) -> Any:
        function = vars(self)[name] = self._libgap.function_factory(name)
        return function

    def failed(self, result: Any) -> bool:
        """Return whether a result is GAP's ``fail``."""
        return bool(self.IsIdenticalObj(result, self.fail))

    def require_room(self, needed: int = 0) -> None:
        """Raise ``MemoryError`` unless the workspace can safely grow by this many bytes."""
        most = self.workspace.safe_size()
        if most is not None and int(self.workspace_size()) + needed > most:
            self._libgap.collect()
            if int(self.workspace_size()) + needed > most:
                raise shortage("GAP")

    def without_interruption(self, function: Any, *arguments: Any, needed: int) -> Any:
        """
        Call a GAP function that would stay half done for ever if it were interrupted.

        So it starts only if the ``needed`` bytes are there.

        Sage passes Ctrl-C to GAP during a call, but not while GAP displays an object: then it
        waits. Blocking the signal would not do, as any other thread could receive it.
        """
        self.require_room(needed)
        call = self.call_on_view([function, *arguments])
        with self.workspace.unbounded():
            repr(call)
        return self.ELM_LIST(call, 1)


_started = cache(Gap)


@contextmanager
def session() -> Iterator[Gap]:
    """
    Take this thread's turn at GAP, and leave GAP usable however the turn ends.

    Sage's own groups call GAP too, so their arithmetic also belongs inside. Turns may be nested.
    """
    with _Turn.lock, _true_errors():
        gap = _started()
        with _within_memory(gap), _tidy_after_errors(gap):
            yield gap


@contextmanager
def _true_errors() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if _INTERRUPTED_READ in str(error):
            raise KeyboardInterrupt from None
        raise
    except SystemError as error:
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise error.__cause__ from None
        raise
    except ImportError as error:
        if _FAILED_LOAD in str(error):
            raise shortage("GAP") from error
        raise


@contextmanager
def _tidy_after_errors(gap: Gap) -> Iterator[None]:
    gap.go_offline()
    options = gap.count_options()
    try:
        yield
    except BaseException:
        gap.workspace.drop_abandoned_calls()
        gap.drop_options(options)
        raise


@contextmanager
def _within_memory(gap: Gap) -> Iterator[None]:
    gap.require_room()
    with gap.workspace.bounded(gap.workspace.safe_size()):
        try:
            yield
        except Exception:
            if not gap.workspace.has_overrun():
                raise
        if gap.workspace.has_overrun():
            with suppress(ValueError):  # GAP may not have reported it yet
                gap.count_options()
            raise shortage("GAP")


def integers(nested: Any) -> Any:
    """Return a GAP integer, or nested GAP lists of them, as Python's."""
    return [integers(entry) for entry in nested] if nested.is_list() else int(nested)
