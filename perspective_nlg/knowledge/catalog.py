"""A store's SQLite file: its format version, its lock, and what each subject's graph was inferred from."""

import sqlite3
import weakref
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from perspective_nlg.errors import PnlgError

FORMAT = 1
FILE = "catalog.sqlite"
_APPLICATION = int.from_bytes(b"pnlg")
#: Seconds to wait for a lock.
_PATIENCE = 0.5
_SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE store (domain TEXT);
    CREATE TABLE entries (digest TEXT PRIMARY KEY, id TEXT, iri TEXT, date TEXT, rules TEXT, shared, facts);
"""


class StoreError(PnlgError):
    """A store cannot be opened, read or written."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One version of a subject. `rules` is a digest of the ontology and rules that it was inferred with."""

    digest: str
    id: str
    iri: str
    date: str
    rules: str


class Catalog:
    """Open for one writer or for any number of readers. The system frees the lock of a process that dies."""

    def __init__(self, folder: Path, domain: str, writing: bool) -> None:
        self.folder = folder
        with self.guard("opened"):
            if not (folder / FILE).is_file():
                self._make_room(writing)
            self._db = sqlite3.connect(folder / FILE, timeout=_PATIENCE, check_same_thread=False)
            self.close = weakref.finalize(self, self._db.close)
            try:
                self._open(domain, writing)
            except BaseException:
                self.close()
                raise

    @contextmanager
    def guard(self, done: str) -> Iterator[None]:
        """Turns a failure of the disk or of either database into a StoreError."""
        try:
            yield
        except (OSError, RuntimeError, sqlite3.Error, zlib.error) as error:
            raise StoreError(f"the store {self.folder} cannot be {done}: {error}") from None

    def entries(self) -> list[Entry]:
        rows = self._db.execute("SELECT digest, id, iri, date, rules FROM entries ORDER BY date, id")
        return [Entry(*row) for row in rows]

    def shared(self, entry: Entry) -> set[bytes]:
        return set(self._unpacked("shared", entry).splitlines(keepends=True))

    def facts(self, entry: Entry) -> bytes:
        with self.guard("read"):
            return self._unpacked("facts", entry)

    def add(self, rows: Iterable[tuple[Entry, bytes, bytes]]) -> None:
        """Each row is an entry, its shared triples and its facts."""
        packed = ((*astuple(entry), *(zlib.compress(one, 1) for one in rest)) for entry, *rest in rows)
        with self._db:
            self._db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", packed)

    def keep(self, digests: Collection[str]) -> None:
        gone = [(entry.digest,) for entry in self.entries() if entry.digest not in digests]
        with self._db:
            self._db.executemany("DELETE FROM entries WHERE digest = ?", gone)

    def _unpacked(self, column: str, entry: Entry) -> bytes:
        query = f"SELECT {column} FROM entries WHERE digest = ?"
        return zlib.decompress(self._db.execute(query, [entry.digest]).fetchone()[0])

    def _make_room(self, writing: bool) -> None:
        if not writing:
            raise self._missing()
        # Another load may have made the file since it was looked for.
        if self.folder.exists() and any(self.folder.iterdir()) and not (self.folder / FILE).is_file():
            raise self._foreign()
        self.folder.mkdir(parents=True, exist_ok=True)

    def _open(self, domain: str, writing: bool) -> None:
        with self._unless_busy("is being loaded by another process; try again when that load has ended"):
            self._db.execute("BEGIN")
            (tables,) = self._db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if writing:
            self._db.rollback()
            with self._unless_busy("is in use by another process; close that, and load again"):
                self._db.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; COMMIT")
            (tables,) = self._db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if not tables:
            if not writing:
                raise self._missing()
            if any(not path.name.startswith(FILE) for path in self.folder.iterdir()):
                raise self._foreign()
            self._db.executescript(_SCHEMA)
            self._db.execute("INSERT INTO store VALUES (?)", [domain])
            self._db.commit()
        if self._db.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
            raise self._foreign()
        if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
            raise StoreError(
                f"the store {self.folder} has format {version}, and this version of pnlg reads format "
                f"{FORMAT}; upgrade pnlg, or load into a new folder"
            )
        if (held := self._db.execute("SELECT domain FROM store").fetchone()[0]) != domain:
            raise StoreError(f"the store {self.folder} holds the domain {held}, not {domain}")

    @contextmanager
    def _unless_busy(self, cause: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from None
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(f"the store {self.folder} {cause}") from None

    def _missing(self) -> StoreError:
        return StoreError(f"there is no store at {self.folder}; `pnlg load PATH... --store DIR` makes one")

    def _foreign(self) -> StoreError:
        return StoreError(f"{self.folder} is not a store, and is left as it is; name a new or empty folder")
