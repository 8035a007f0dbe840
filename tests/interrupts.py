"""Stopping a computation as Ctrl-C does."""

import signal
import time

import pytest


def assert_interruptible(computation, after=0.1):
    """Interrupt ``computation`` after some CPU time; it must stop within a second of CPU time."""

    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGPROF, press_ctrl_c)
    started = time.process_time()
    try:
        with pytest.raises(KeyboardInterrupt):
            # A finaliser or a garbage-collection hook can swallow one interrupt, so it repeats.
            signal.setitimer(signal.ITIMER_PROF, after, 0.4)
            computation()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
    assert time.process_time() - started < after + 1
