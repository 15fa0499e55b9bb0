"""A bounded SQLite file of closed minutes: those yet to be sent, and those sent lately."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from crowdgauge.errors import StoreError
from crowdgauge.readings.history.blocks import pack, unpack
from crowdgauge.readings.history.minutes import Minute

MOST_BYTES = 100_000_000
# How long a minute that has been sent is kept, in case Redis loses it.
RECENT_S = 15 * 60
LOCK_WAIT_S = 2
SCHEMA = """
CREATE TABLE IF NOT EXISTS minutes (
    number INTEGER PRIMARY KEY AUTOINCREMENT, location TEXT NOT NULL, block BLOB NOT NULL,
    sent_at REAL, life TEXT
);
CREATE INDEX IF NOT EXISTS by_sending ON minutes (sent_at);
"""


class Row(NamedTuple):
    number: int
    location_id: str
    minutes: list[Minute]


class Spool:
    """Workers on one machine may share a file: any of them sends what any has left there."""

    def __init__(self, path: Path | None, most_bytes: int = MOST_BYTES) -> None:
        """With no path, it is in memory."""
        self.path, self.most_bytes = path, most_bytes
        self.database: sqlite3.Connection | None = None
        self.lock = threading.RLock()

    def add(self, minutes: Iterable[tuple[str, Minute]]) -> int:
        """Give how many of the oldest, never sent, were dropped to make room."""
        rows, dropped = [(key, pack({each.at: each.record})) for key, each in minutes], 0
        with self._transaction() as database:
            database.executemany("INSERT INTO minutes (location, block) VALUES (?, ?)", rows)
            while _used_bytes(database) > self.most_bytes:
                gone = database.execute(
                    "DELETE FROM minutes WHERE number IN (SELECT number FROM minutes"
                    " ORDER BY number LIMIT 100) RETURNING sent_at IS NULL"
                ).fetchall()
                dropped += sum(unsent for (unsent,) in gone)
        return dropped

    def waiting(self) -> int:
        with self._transaction() as database:
            query = "SELECT count(*) FROM minutes WHERE sent_at IS NULL"
            return int(database.execute(query).fetchone()[0])

    def due(self, most: int) -> list[Row]:
        with self._transaction() as database:
            rows = database.execute(
                "SELECT number, location, block FROM minutes WHERE sent_at IS NULL"
                " ORDER BY number LIMIT ?",
                [most],
            ).fetchall()
        return [Row(number, key, _read(block)) for number, key, block in rows]

    def mark_sent(self, rows: Sequence[Row], life: str, now: float) -> None:
        with self._transaction() as database:
            database.executemany(
                "UPDATE minutes SET sent_at = ?, life = ? WHERE number = ?",
                [(now, life, each.number) for each in rows],
            )

    def review(self, life: str, now: float) -> None:
        """What was sent in another life of Redis is due again. Of the rest, the old goes."""
        with self._transaction() as database:
            database.execute(
                "UPDATE minutes SET sent_at = NULL WHERE sent_at > 0 AND life != ?", [life]
            )
            database.execute("DELETE FROM minutes WHERE sent_at < ?", [now - RECENT_S])

    def close(self) -> None:
        with self.lock:
            if self.database:
                self.database.close()
            self.database = None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self.lock:
            try:
                self.database = self.database or self._open()
                with self.database:
                    yield self.database
            except sqlite3.DatabaseError as error:
                if self.path and error.sqlite_errorname in {"SQLITE_CORRUPT", "SQLITE_NOTADB"}:
                    self.close()
                    self.path.replace(self.path.with_suffix(".damaged"))
                raise

    def _open(self) -> sqlite3.Connection:
        if self.path:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        database = sqlite3.connect(
            self.path or ":memory:", timeout=LOCK_WAIT_S, check_same_thread=False
        )
        database.executescript(SCHEMA)
        return database


def _used_bytes(database: sqlite3.Connection) -> int:
    pages, free, size = (
        int(database.execute(f"PRAGMA {name}").fetchone()[0])
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


def _read(block: bytes) -> list[Minute]:
    """One damaged row must not hold up the rest."""
    with suppress(StoreError):
        return [Minute(*each) for each in unpack(block).items()]
    return []
