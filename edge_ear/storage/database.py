"""SQLite's connections, transactions and faults."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from edge_ear.errors import StorageFault
from edge_ear.storage.files import file_faults
from edge_ear.storage.writer_lock import WriterLock, unsuspended
from edge_ear.storage.writer_queue import WriterQueue

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"eEar")
BUSY_SECONDS = 20.0
WIPE_SECONDS = 5.0
IDLE_READERS = 3

_CORRUPT = ("corrupt", "is corrupt: run `edge-ear restore` with a backup")
_READ_ONLY = ("read_only", "cannot be written: check the disk, and who owns the folder")
_FAULTS = {
    sqlite3.SQLITE_FULL: ("disk_full", "cannot grow because the disk is full: free some space"),
    sqlite3.SQLITE_IOERR: ("io_error", "cannot be read or written: the disk is full or failing"),
    sqlite3.SQLITE_BUSY: ("busy", "is being written by another program: try again"),
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
}


def corrupt(path: Path) -> StorageFault:
    return StorageFault(_CORRUPT[0], f"{path} {_CORRUPT[1]}")


def _fault(path: Path, error: sqlite3.Error) -> Exception:
    if isinstance(error, sqlite3.ProgrammingError):
        return error  # our bug or the caller's, such as use after close
    reason, advice = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _CORRUPT)
    return StorageFault(reason, f"{path} {advice} ({error})")


@contextmanager
def sqlite_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise _fault(path, error) from error


def connect(path: Path) -> sqlite3.Connection:
    """Never creates the file."""
    db = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode=rw",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA trusted_schema = OFF;"
            "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 8388608;"
        )
    except sqlite3.Error:
        db.close()
        raise
    return db


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise StorageFault(
            "newer_format",
            f"this gallery has format {version}, and this edge-ear reads up to {FORMAT}: "
            "upgrade edge-ear, or restart it if that is done",
        )
    return version


class Database:
    """One connection writes, and each reading thread has its own, so a decision waits for neither.

    Every read is short and leaves no cursor open: an open one would keep erased pages alive.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        with file_faults(path), sqlite_faults(path):
            self._inode = path.stat().st_ino
            self._writer, self._idle = connect(path), [connect(path)]
        self._write_lock, self._idle_lock = threading.RLock(), threading.Lock()
        self._reading: dict[int, sqlite3.Connection] = {}
        self._closed = False
        self._writing_thread: int | None = None
        self._turn = WriterLock(path.with_name("writer.lock"))
        self._queue = WriterQueue(path.with_name("queue.lock"))

    def close(self) -> None:
        with self._write_lock, self._idle_lock:
            self._closed = True
            self._turn.close()
            while self._idle:
                self._idle.pop().close()
            self._writer.close()

    @property
    def writing(self) -> bool:
        """Whether this thread is inside `write`."""
        return self._writing_thread == threading.get_ident()

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """One snapshot. Inside `write`, it sees what has been written so far."""
        thread = threading.get_ident()
        try:
            if self._writing_thread == thread:
                yield self._writer
            elif thread in self._reading:
                yield self._reading[thread]
            else:
                self._require_same_file()
                reader = self._reading[thread] = self._free_reader()
                try:
                    reader.execute("BEGIN")
                    yield reader
                finally:
                    del self._reading[thread]
                    self._release(reader)
        except sqlite3.Error as error:
            raise _fault(self.path, error) from error

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """A transaction, or a savepoint inside one."""
        if self.writing:
            with sqlite_faults(self.path), self._savepoint():
                yield self._writer
            return
        with (
            unsuspended(),
            self._queue.joined() as served,
            self._write_lock,
            sqlite_faults(self.path),
            self._transaction(),
        ):
            served()
            yield self._writer

    def wipe_after_commit(self) -> None:
        """Old copies of this transaction's pages must not outlive it, in either file."""
        self._writer.execute("UPDATE meta SET unwiped = unwiped + 1")

    def wipe(self, patience: float = 0.0) -> bool:
        """Finish any erasure by emptying the WAL. False if a reader is still in the way."""
        with unsuspended(), self._write_lock, sqlite_faults(self.path):
            db, unwiped = self._writer, self._unwiped()
            if not unwiped:
                return True
            deadline = time.monotonic() + patience
            # SQLite's own waiting would hold the write lock, and so stall the daemon's log.
            db.execute("PRAGMA busy_timeout = 0")
            try:
                while not self._checkpoint():
                    if time.monotonic() >= deadline:
                        return False
                    time.sleep(0.005)
            finally:
                db.execute(f"PRAGMA busy_timeout = {int(BUSY_SECONDS * 1000)}")
            with self._turn.held(BUSY_SECONDS):
                db.execute("UPDATE meta SET unwiped = 0 WHERE unwiped = ?", (unwiped,))
            return True

    def require_wiped(self) -> None:
        if not self.wipe(WIPE_SECONDS):
            raise StorageFault(
                "erasure_pending",
                f"the change is made, but another program is reading {self.path}, so the old "
                "data is not wiped yet: close that program, then run `edge-ear purge`",
            )

    def check(self) -> None:
        """SQLite's own check of every page and index."""
        with self.read() as db:
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise corrupt(self.path)

    def _free_reader(self) -> sqlite3.Connection:
        with self._idle_lock:
            if self._closed:
                raise sqlite3.ProgrammingError("the gallery has been closed")
            return self._idle.pop() if self._idle else connect(self.path)

    def _release(self, reader: sqlite3.Connection) -> None:
        reader.rollback()
        with self._idle_lock:
            if self._closed or len(self._idle) >= IDLE_READERS:
                reader.close()
            else:
                self._idle.append(reader)

    def _checkpoint(self) -> bool:
        with self._turn.held(BUSY_SECONDS):
            return not self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    def _unwiped(self) -> int:
        return self._writer.execute("SELECT total(unwiped) FROM meta").fetchone()[0]

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._require_same_file()
        with self._turn.held(BUSY_SECONDS):
            self._writer.execute("BEGIN IMMEDIATE")
            self._writing_thread = threading.get_ident()
            try:
                format_of(self._writer)
                owed = self._unwiped()
                yield
                erased = self._unwiped() > owed
                self._require_transaction()
                self._writer.execute("COMMIT")
            finally:
                self._writing_thread = None
                self._writer.rollback()
        if erased:
            self.require_wiped()
        elif owed:
            with suppress(StorageFault):  # this commit stands; the next one tries again
                self.wipe()

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        self._require_transaction()
        self._writer.execute("SAVEPOINT nested")
        try:
            yield
        except BaseException:
            if self._writer.in_transaction:
                self._writer.execute("ROLLBACK TO nested")
            raise
        finally:
            if self._writer.in_transaction:
                self._writer.execute("RELEASE nested")

    def _require_transaction(self) -> None:
        # After some faults SQLite rolls everything back; a caller who goes on must not half commit.
        if not self._writer.in_transaction:
            raise StorageFault("io_error", f"{self.path}: a disk fault undid this transaction")

    def _require_same_file(self) -> None:
        with suppress(OSError):
            if self.path.stat().st_ino == self._inode:
                return
        raise StorageFault(
            "replaced", f"{self.path} was deleted or replaced while in use: restart edge-ear"
        )
