"""Feeding inputs to an executor a few at a time, and saving what comes back."""

import inspect
import os
import pickle
import queue
import sys
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from types import ModuleType
from typing import Any

import cloudpickle

from cgt_sage.support.progress import Progress
from cgt_sage.sweeps import relay
from cgt_sage.sweeps.children import UNSTORABLE
from cgt_sage.sweeps.codec import UnstorableError, encode, key_of
from cgt_sage.sweeps.relay import Answer, Crew
from cgt_sage.sweeps.store import Entry, Store

# Quick inputs go in batches of about this duration, so that a task's overhead does not matter.
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 500
_READ_SECONDS = 0.05
_RECOUNT_SECONDS = 5

Batch = list[Entry]
Reply = tuple[list[Answer], float]


class _Task:
    """What the executor calls with a batch. Another process gets the source of the relay too."""

    def __init__(self, crew: Crew) -> None:
        self._crew, self._token = crew, uuid.uuid4().hex
        self.__name__ = "sweep"  # for Dask's dashboard

    def __call__(self, texts: list[str]) -> Reply:
        return self._crew.run(texts)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self._pickled,)

    def call_off(self, executor: Any) -> None:
        """Stop the inputs that have started on a Dask cluster, as cancelling a future does not."""
        if (client := _dask_client(executor)) is not None:
            with suppress(Exception):  # the cluster may be the reason that the sweep has ended
                client.run(self._remote("dismiss_for"), on_error="ignore")

    @cached_property
    def _pickled(self) -> bytes:
        return cloudpickle.dumps(self._remote("run_for"))

    def _remote(self, entry_point: str) -> Callable[..., Any]:
        """Return a function of the relay, in a form that needs nothing of this package."""
        source, terms, token = inspect.getsource(relay), pickle.dumps(self._crew.terms), self._token
        name = f"_cgt_sage_relay_{uuid.uuid5(uuid.NAMESPACE_OID, source).hex}"

        def sweep(*arguments: Any) -> Any:
            if name not in sys.modules:
                module = ModuleType(name)
                exec(compile(source, "<relay of cgt_sage>", "exec"), vars(module))
                sys.modules.setdefault(name, module)
            return getattr(sys.modules[name], entry_point)(token, terms, *arguments)

        return sweep


class _SweepProgress(Progress):
    _failed = 0

    def count_failure(self) -> None:
        self._failed += 1
        self.description = f"sweep ({self._failed} failed)"
        if self._bar is not None:
            self._bar.set_description_str(self.description, refresh=False)


class Dispatcher:
    """One run of a sweep."""

    def __init__(self, store: Store, crew: Crew, executor: Any, workers: int | None) -> None:
        self._store, self._crew, self._task = store, crew, _Task(crew)
        self._owns_executor = executor is None
        # A second batch waits for each worker, unless the executor might start it too.
        self._batches_each = 1 if workers and executor is not None else 2
        if executor is None:
            # The threads only wait: the work is done in their child processes.
            executor = ThreadPoolExecutor(workers or _cores(), thread_name_prefix="sweep")
        self._executor: Executor = executor
        self._count_workers = _worker_counter(executor, workers)
        self._workers, self._counted_at = 1, -float("inf")
        self._waiting: deque[Entry] = deque()
        self._running: dict[Future[Reply], Batch] = {}
        self._finished: queue.SimpleQueue[Future[Reply]] = queue.SimpleQueue()
        self._suspects: set[str] = set()  # keys from a batch that a worker died of
        self._batch_size = 1

    def run(self, inputs: Iterable[Any], total: int | None, retry: bool) -> None:
        """Bring every input to a result or a failure."""
        chunks = _chunks(inputs)
        self._progress = _SweepProgress("sweep", total, "inputs")
        try:
            with self._progress:
                more = True
                while more or self._waiting or self._running:
                    if more and len(self._waiting) < self._batch_size:
                        chunk = next(chunks, [])
                        more = bool(chunk)
                        missing = self._store.request(chunk, retry)
                        self._waiting += missing
                        self._progress.advance(len(chunk) - len(missing))
                    has_room = self._submit()
                    self._collect(wait=bool(self._running) and not (more and has_room))
        except BaseException:
            with suppress(Exception):  # the first error is the one to report
                self._collect(wait=False)
            raise
        finally:
            self._crew.dismiss()
            for future in self._running:
                future.cancel()
            if self._running:
                self._task.call_off(self._executor)
            if self._owns_executor:
                self._executor.shutdown(wait=False)

    def _submit(self) -> bool:
        """Keep every worker supplied. Return whether there is room for more."""
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._workers, self._counted_at = max(1, self._count_workers()), time.monotonic()
        while len(self._running) < self._batches_each * self._workers:
            if not self._waiting:
                return True
            size = 1 if self._suspects else min(self._batch_size, len(self._waiting))
            batch = [self._waiting.popleft() for _ in range(size)]
            future = self._executor.submit(self._task, [entry.input for entry in batch])
            self._running[future] = batch
            future.add_done_callback(self._finished.put)
        return False

    def _collect(self, wait: bool) -> None:
        futures: list[Future[Reply]] = []
        with suppress(queue.Empty):
            while True:
                futures.append(self._finished.get(block=wait and not futures, timeout=0.2))
        answered: Batch = []
        # Those that ended badly come last, so that the answers of the others are saved.
        futures.sort(key=lambda future: future.cancelled() or future.exception() is not None)
        try:
            for future in futures:
                answered += self._answered(future, self._running.pop(future))
        finally:
            if answered:
                self._store.record(answered)
        self._report(answered)

    def _answered(self, future: Future[Reply], batch: Batch) -> Batch:
        try:
            answers, seconds = future.result()
        except (BrokenExecutor, CancelledError) as error:
            error.add_note(
                "The executor has stopped working. The results so far are stored: "
                "run the sweep again with a new executor."
            )
            raise
        except Exception as error:
            if type(error).__name__ != "KilledWorker":  # Dask has given up on the batch
                raise
            answers, seconds = [(None, "its worker died", None)] if len(batch) == 1 else [], 0
            self._suspects.update(entry.key for entry in batch)
        done, left = batch[: len(answers)], batch[len(answers) :]
        self._waiting.extendleft(reversed(left))
        self._suspects.difference_update(entry.key for entry in done)
        fitting = int(_BATCH_SECONDS * len(done) / max(seconds, 1e-9))
        self._batch_size = max(1, min(fitting, 2 * self._batch_size, _LARGEST_BATCH))
        return [Entry(*entry[:2], *answer) for entry, answer in zip(done, answers, strict=True)]

    def _report(self, answered: Batch) -> None:
        for failure in filter(None, (entry.failure for entry in answered)):
            # Most likely no result can be stored, and going on would waste the night.
            if failure.startswith(UNSTORABLE) and not self._store.has_results():
                raise TypeError(failure)
            self._progress.count_failure()
        self._progress.advance(len(answered))


def _chunks(inputs: Iterable[Any]) -> Iterator[Batch]:
    chunk: Batch = []
    started = time.monotonic()
    for place, value in enumerate(inputs):
        try:
            chunk.append(Entry(key_of(value), encode(value)))
        except UnstorableError as error:
            raise TypeError(f"the input at index {place}: {error}") from None
        if len(chunk) == _LARGEST_BATCH or time.monotonic() - started > _READ_SECONDS:
            yield chunk
            chunk, started = [], time.monotonic()
    if chunk:
        yield chunk


def _worker_counter(executor: Any, stated: int | None) -> Callable[[], int]:
    if stated:
        return lambda: stated
    # Executors have no public way to tell their size. That of a Dask cluster may change.
    if (client := _dask_client(executor)) is not None:
        return lambda: sum(client.nthreads().values())
    return lambda: getattr(executor, "_max_workers", None) or _cores()


def _dask_client(executor: Any) -> Any:
    client = getattr(executor, "_client", None)
    return client if hasattr(client, "nthreads") else None


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
