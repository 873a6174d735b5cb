"""One connection to a database, made again after any error, with the schema brought up to date."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from planbridge_planner.store.schema import MIGRATIONS

WAIT_SEC = 3.0  # for a lock, a connection or a statement

Result = TypeVar("Result")
Rows = list[tuple[Any, ...]]


class StoreError(Exception):
    """The database cannot be used."""


class Database(ABC):
    """Use it from one thread at a time. Whatever has returned is on the disk."""

    is_shared: ClassVar[bool]  # between planners
    _BEGIN: ClassVar[str]
    _BEGIN_ALONE: ClassVar[tuple[str, ...]]  # keeps other planners' migrations out
    _FIND_MIGRATIONS: ClassVar[str]

    def __init__(self, name: str, errors: type[Exception]) -> None:
        self._name = name
        self._errors = (errors, OSError)
        self._connection: Any = None
        self._in_use = False
        self.execute("SELECT 1")

    def execute(self, statement: str, values: Sequence[object] = ()) -> Rows:
        """Run one statement, with `?` for each value."""
        return self._run(statement, values) if self._in_use else self._use(lambda: self._run(statement, values))

    def atomically(self, work: Callable[[], Result]) -> Result:
        """All that `work` executes is one transaction."""

        def transaction() -> Result:
            self._run(self._BEGIN)
            result = work()
            self._run("COMMIT")
            return result

        return self._use(transaction)

    def check(self) -> None:  # noqa: B027 (a server looks after its own files)
        """Raises StoreError if any part is damaged."""

    def cut(self) -> None:  # noqa: B027 (a file cannot be hung up on)
        """From another thread: stop waiting for a server that does not answer."""

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    @abstractmethod
    def _connect(self) -> None:
        """Set `_connection`, in autocommit mode."""

    @abstractmethod
    def _explain(self, error: Exception) -> str:
        """The cause, and what to do about it."""

    def _was_cut(self) -> bool:
        return False

    def _run(self, statement: str, values: Sequence[object] = ()) -> Rows:
        cursor = self._connection.execute(statement, values)
        return list(cursor.fetchall()) if cursor.description else []

    def _use(self, work: Callable[[], Result]) -> Result:
        was_connected, self._in_use = self._connection is not None, True
        try:
            if not was_connected:
                self._connect()
                self._migrate()
            return work()
        except self._errors as error:
            was_cut = was_connected and self._was_cut()
            self.close()
            if not was_cut:
                raise StoreError(f"cannot use {self._name}: {' '.join(self._explain(error).split())}") from None
        except BaseException:
            self.close()  # which rolls back
            raise
        finally:
            self._in_use = False
        return self._use(work)  # the server has restarted. Each of our statements may safely run twice.

    def _migrate(self) -> None:
        """A database that is up to date is only read, so that takes neither a lock nor the right to create tables."""
        if self._version() == len(MIGRATIONS):
            return
        for statement in self._BEGIN_ALONE:
            self._run(statement)
        if (applied := self._version()) > len(MIGRATIONS):
            raise StoreError(f"{self._name} has schema version {applied}, and {len(MIGRATIONS)} is known here: upgrade")
        for version, statements in enumerate(MIGRATIONS[applied:], applied + 1):
            for statement in statements:
                self._run(statement)
            self._run("INSERT INTO migrations VALUES (?)", [version])
        self._run("COMMIT")

    def _version(self) -> int:
        return int(self._run("SELECT count(*) FROM migrations")[0][0]) if self._run(self._FIND_MIGRATIONS) else 0
