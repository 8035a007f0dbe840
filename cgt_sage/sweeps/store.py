"""The SQLite file of a sweep. It deals in the texts that ``codec`` writes."""

from __future__ import annotations

import errno
import os
import re
import sqlite3
import threading
import time
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

VERSION = 1
APPLICATION_ID = b"CGTS"

_SCHEMA = {
    "function": "CREATE TABLE function (identity TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "entries": "CREATE TABLE entries (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, "
    "input TEXT NOT NULL, result TEXT, failure TEXT, traceback TEXT, checksum INTEGER NOT NULL)",
}
_COLUMNS = "key, input, result, failure, traceback"
_FIRST_FINGERPRINT = re.compile(r"fingerprint [0-9a-f]+")
_PAGE_ROWS = 200
_PATIENCE_SECONDS = 600  # for another program that holds the file locked

# One lock serves all stores, because closing any descriptor of a file, as reading its header does,
# drops the locks that SQLite holds on that file for other threads.
_lock = threading.RLock()


class Entry(NamedTuple):
    """An input with its result, with its failure, or with neither while it is waiting."""

    key: str
    input: str
    result: str | None = None
    failure: str | None = None
    traceback: str | None = None


class Store:
    """
    An open store; without a path, a temporary one.

    It shows every entry of the file or, once claimed for a function, the entries requested since.
    """

    def __init__(self, path: str | os.PathLike[str] | None, *, create: bool) -> None:
        self.path = None if path is None else Path(path).expanduser().absolute()
        self._name = "the temporary store" if path is None else f"the store {os.fspath(path)!r}"
        self._identity: str | None = None
        self._view, self._order = "entries", "id"
        with self._access():
            self._check_header(create)
            self._connection = sqlite3.connect(
                self.path or "", timeout=0.2, isolation_level=None, check_same_thread=False
            )
            weakref.finalize(self, self._connection.close)
            self._run("PRAGMA trusted_schema = OFF")
            self._run("PRAGMA temp_store = FILE")
            for database in ("main", "temp"):  # the system's cache of the file does the rest
                self._run(f"PRAGMA {database}.cache_size = -512")
            if create and self._run("PRAGMA page_count") == [(0,)]:
                self._create()
            self._check_content()

    def claim(self, identity: str, formerly: Callable[[], str] = str) -> None:
        """
        Bind the store to a function, given as ``"name ..."`` or ``"fingerprint ..."``.

        ``formerly()`` is the same function under the first version of fingerprints.
        """
        with self._transaction():
            owner = self._owner()
            if owner != identity:
                gets_a_name = identity.startswith("name ") and not owner.startswith("name ")
                is_old = _FIRST_FINGERPRINT.fullmatch(owner)
                if not self.has_results():
                    self._run("DELETE FROM entries")
                elif not gets_a_name and not (is_old and formerly() == owner):
                    raise self._belongs_to(owner)
                self._run("UPDATE function SET identity = ?, checksum = ?", *_summed([identity]))
            self._run("CREATE TEMP TABLE requested (place INTEGER PRIMARY KEY, id INTEGER UNIQUE)")
        self._identity = identity
        self._view, self._order = "requested JOIN entries USING (id)", "place"

    def request(self, entries: Iterable[Entry], retry: bool = False) -> list[Entry]:
        """Add these inputs to the sweep, and return the new ones that remain to be computed."""
        missing = []
        with self._transaction():
            for entry in entries:
                self._run(
                    "INSERT OR IGNORE INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?)", *_summed(entry)
                )
                [(number, solved, failed)] = self._run(
                    "SELECT id, result NOT NULL, failure NOT NULL FROM entries WHERE key = ?",
                    entry.key,
                )
                is_new = self._connection.execute(
                    "INSERT OR IGNORE INTO requested (id) VALUES (?)", (number,)
                ).rowcount
                if is_new and not solved and (retry or not failed):
                    missing.append(entry)
        return missing

    def record(self, entries: Iterable[Entry]) -> None:
        """Save results and failures, all or none. A result is never replaced."""
        with self._transaction():
            for entry in entries:
                self._run(
                    "UPDATE entries SET input = ?, result = ?, failure = ?, traceback = ?, "
                    "checksum = ? WHERE key = ? AND result IS NULL",
                    *_summed(entry)[1:],
                    entry.key,
                )

    def has_results(self) -> bool:
        """Return whether the file holds any result, requested or not."""
        with self._access():
            return bool(self._run("SELECT 1 FROM entries WHERE result NOT NULL LIMIT 1"))

    def find(self, key: str) -> Entry | None:
        """Return the entry of an input."""
        with self._access():
            rows = self._run(f"SELECT {_COLUMNS}, checksum FROM {self._view} WHERE key = ?", key)
        return self._checked(rows[0]) if rows else None

    def count(self, column: str) -> int:
        """Return the number of entries that have a ``"result"``, or a ``"failure"``."""
        with self._access():
            return self._run(f"SELECT count({column}) FROM {self._view}")[0][0]

    def entries(self, column: str = "input") -> Iterator[Entry]:
        """Yield the entries that have this column, in order. No lock is held between them."""
        last = 0
        while True:
            with self._access():
                rows = self._run(
                    f"SELECT {self._order}, {_COLUMNS}, checksum FROM {self._view} "
                    f"WHERE {self._order} > ? AND {column} NOT NULL ORDER BY 1 LIMIT {_PAGE_ROWS}",
                    last,
                )
            if not rows:
                return
            last = rows[-1][0]
            yield from (self._checked(row[1:]) for row in rows)

    def _check_header(self, create: bool) -> None:
        # SQLite may write to a file as it opens it, so it never sees one that is not ours.
        if self.path is None:
            return
        try:
            with self.path.open("rb") as file:
                header = file.read(100)
        except FileNotFoundError:
            if create and self.path.parent.is_dir():
                return
            raise
        if create and not header:
            return
        if header[:16] != b"SQLite format 3\0" or header[68:72] != APPLICATION_ID:
            raise ValueError(f"{self._name} is damaged, or it was not written by sweep()")
        version = int.from_bytes(header[60:64], "big")
        if version > VERSION:
            raise ValueError(
                f"{self._name} has format {version}, and this cgt_sage reads formats up to "
                f"{VERSION}; upgrade cgt_sage to open it"
            )

    def _create(self) -> None:
        with self._transaction():
            if not self._run("SELECT 1 FROM sqlite_master"):  # else another sweep came first
                self._run(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID, 'big')}")
                self._run(f"PRAGMA user_version = {VERSION}")
                for statement in _SCHEMA.values():
                    self._run(statement)
                self._run("INSERT INTO function VALUES (?, ?)", *_summed([""]))

    def _check_content(self) -> None:
        # A trigger, or a view in the place of a table, would be code that the file makes us run.
        schema = self._run(
            "SELECT name, sql FROM sqlite_master WHERE type IN ('table', 'view', 'trigger') "
            "AND (type = 'trigger' OR name IN ('function', 'entries'))"
        )
        if dict(schema) != _SCHEMA or self._run("PRAGMA user_version") != [(VERSION,)]:
            raise self._damaged("its tables are not those of a sweep")
        self._connection.set_progress_handler(lambda: 0, 100_000)  # lets Ctrl-C in
        [(verdict,)] = self._run("PRAGMA integrity_check(1)")
        self._connection.set_progress_handler(None, 0)
        if verdict != "ok":
            raise self._damaged(verdict.splitlines()[-1])
        self._owner()
        for _ in self.entries():
            pass

    def _owner(self) -> str:
        rows = self._run("SELECT identity, checksum FROM function")
        if len(rows) != 1 or rows[0] != _summed(rows[0][:1]):
            raise self._damaged("the record of its function has changed")
        return rows[0][0]

    def _checked(self, row: tuple[Any, ...]) -> Entry:
        if row != _summed(row[:-1]):
            raise self._damaged(f"the entry for {row[0]!s:.60} does not match its checksum")
        return Entry(*row[:-1])

    def _damaged(self, reason: object) -> ValueError:
        return ValueError(f"{self._name} is damaged: {reason}")

    def _belongs_to(self, owner: str) -> ValueError:
        how, _, name = owner.partition(" ")
        if how == "name":
            return ValueError(
                f"{self._name} holds the results of the sweep named {name!r}; "
                f"pass name={name!r} to add to them, or use another store"
            )
        return ValueError(
            f"{self._name} holds the results of a different function; use another store or, "
            'if those results are still right, keep them by passing name="..."'
        )

    def _run(self, statement: str, *values: Any) -> list[Any]:
        # SQLite's own wait for a lock is deaf to Ctrl-C, so it is short and repeated here.
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                return self._connection.execute(statement, values).fetchall()
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._access():
            try:
                self._run("BEGIN IMMEDIATE")
                if self._identity is not None and self._owner() != self._identity:
                    raise self._belongs_to(self._owner())
                yield
                self._run("COMMIT")
            finally:
                self._connection.rollback()

    @contextmanager
    def _access(self) -> Iterator[None]:
        try:
            with _lock:
                yield
        except UnicodeDecodeError as error:
            raise self._damaged("it holds bytes that are not text") from error
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error

    def _explained(self, error: sqlite3.DatabaseError) -> BaseException:
        code = _code(error)
        if code == sqlite3.SQLITE_INTERRUPT:
            return KeyboardInterrupt()
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return OSError(
                errno.ENOSPC if code == sqlite3.SQLITE_FULL else errno.EIO,
                f"cannot write to {self._name}: {error}. What it holds is safe: "
                "make room on the disk, and run the same sweep again",
            )
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            return OSError(f"cannot use {self._name}: {error}")
        return self._damaged(error)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _summed(fields: Iterable[Any]) -> tuple[Any, ...]:
    """Return the fields followed by their checksum."""
    fields = tuple(fields)
    text = "\n".join("-" if field is None else f"+{field}" for field in fields)
    return *fields, zlib.crc32(text.encode())
