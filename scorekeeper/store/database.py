"""Opening the file, transactions, and plain words for whatever goes wrong with it.

Queries go straight to the connection. sqlite-utils takes longer to import than a verdict may take in all,
so it is loaded only to create or migrate the tables.
"""

import errno
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from scorekeeper.errors import Remedy, ScorekeeperError, StoreError
from scorekeeper.language import _

APPLICATION_ID = 0x53434B50
FORMAT = 1
"""The number of migrations."""

_PATIENCE_SECONDS = 300


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="microseconds")


def is_database(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(16) == b"SQLite format 3\0"
    return False


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @property
    def exists(self) -> bool:
        with self._explained():
            return self._open(create=False) is not None

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """All of them at once, so that no lock is held meanwhile. A file that does not exist yet has none."""
        with self._explained():
            connection = self._open(create=False)
            return connection.execute(sql, parameters).fetchall() if connection else []

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        return next((row[0] for row in self.rows(sql, parameters)), None)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. One inside another can fail by itself, and is stored only with the outer one."""
        with self._explained():
            connection = self._open(create=True)
            assert connection
            with _transaction(connection):
                yield connection

    def changes(self) -> object:
        """Differs from the last answer if another program has written in between."""
        return self.value("PRAGMA data_version")

    def in_memory(self) -> "Database":
        """A copy to try things on."""
        copy = Database(self.path)
        copy._connection = sqlite3.connect(":memory:", isolation_level=None)
        with self._explained():
            if connection := self._open(create=False):
                connection.backup(copy._connection)
            else:
                copy._migrate(copy._connection, 0)
        return copy

    def copy_to(self, target: Path) -> None:
        """A consistent copy, whoever is writing."""
        if not (self.exists and self._connection):
            raise StoreError(_("There is no database at {file} yet.", file=self.path))
        try:
            _copy(self._connection, target)
        except sqlite3.DatabaseError as error:
            # It is the copy that could not be written, and the caller knows its name.
            full = error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
            raise OSError(errno.ENOSPC if full else errno.EIO, str(error)) from error

    def _open(self, *, create: bool) -> sqlite3.Connection | None:
        if self._connection or not (create or self.path.exists()):
            return self._connection
        if create:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS, isolation_level=None)
        try:
            version = self._version(connection)
            if version or create:
                # The default rollback journal leaves everything in the one file that directors copy.
                connection.execute("PRAGMA synchronous = FULL")
                connection.execute("PRAGMA foreign_keys = ON")
                if version < FORMAT:
                    self._migrate(connection, version)
                self._connection = connection
        finally:
            if self._connection is None:
                connection.close()
        return self._connection

    def _version(self, connection: sqlite3.Connection) -> int:
        """0 for an empty file."""
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite takes a file of one byte for an empty one.
        if (application != APPLICATION_ID and (application or tables)) or self.path.stat().st_size == 1:
            raise self._not_ours()
        if version > FORMAT:
            raise StoreError(
                _("{file} was written by a newer scorekeeper. Upgrade this one to open it.", file=self.path)
            )
        return int(version) if tables else 0

    def _migrate(self, connection: sqlite3.Connection, version: int) -> None:
        import sqlite_utils

        from scorekeeper.store.migrations import migrations

        with _transaction(connection):
            # Asked again under the lock, in case another program has just migrated it.
            if version and self._version(connection) == version:
                with closing(sqlite3.connect(self.path)) as reader:
                    _copy(reader, self.path.with_name(f"{self.path.name}.format-{version}"))
            migrations.apply(sqlite_utils.Database(connection, execute_plugins=False))
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {FORMAT}")

    def _not_ours(self) -> StoreError:
        return StoreError(_("{file} is not a scorekeeper database.", file=self.path), Remedy("name-database"))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            code, file = getattr(error, "sqlite_errorcode", 0) & 0xFF, self.path
            if code == sqlite3.SQLITE_NOTADB:
                raise self._not_ours() from error
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                message = _("{file} cannot be written: the disk is full or failing. Nothing was stored.", file=file)
            elif code == sqlite3.SQLITE_READONLY:
                message = _("{file} is read-only, so nothing was stored. Copy it to a folder of your own.", file=file)
            elif code == sqlite3.SQLITE_BUSY:
                message = _("Another program is holding {file}. Close it and try again.", file=file)
            elif code == sqlite3.SQLITE_CORRUPT:
                message = _("{file} is damaged. Go back to your latest backup.", file=file)
            else:
                message = _("{file} cannot be used ({reason}).", file=file, reason=getattr(error, "strerror", error))
            raise StoreError(message) from error


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[None]:
    if connection.in_transaction:
        connection.execute("SAVEPOINT part")
        try:
            yield
        except ScorekeeperError:
            if connection.in_transaction:
                connection.execute("ROLLBACK TO part")
                connection.execute("RELEASE part")
            raise
        connection.execute("RELEASE part")
        return
    # A deferred transaction that later writes can fail without waiting.
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        connection.rollback()


def _copy(connection: sqlite3.Connection, target: Path) -> None:
    with closing(sqlite3.connect(target)) as copy:
        connection.backup(copy)
