"""The interface by which a domain with Python code joins: an entry point in `perspective_nlg.readers`."""

import datetime
import functools
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar, cast

from perspective_nlg.errors import InputError, UsageError
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.paths import BUILTIN
from perspective_nlg.publishing.story import Table

Parsed = TypeVar("Parsed")


class Overlays(NamedTuple):
    """The libraries laid over the built-in one, for code that reads a table. `digest` is of their content."""

    folders: tuple[str, ...] = ()
    digest: str = ""

    def read(self, path: str, parse: Callable[[LibraryFile], Parsed]) -> Parsed:
        """The last library's file of this path, parsed once."""
        return cast(Parsed, _read(self, path, parse))


NO_OVERLAYS = Overlays()


@functools.lru_cache(64)
def _read(library: Overlays, path: str, parse: Callable[[LibraryFile], object]) -> object:
    files = (Path(folder, path) for folder in reversed(library.folders))
    return parse(LibraryFile.read(next(filter(os.path.lexists, files), BUILTIN / path)))


@dataclass(frozen=True, slots=True)
class Filters:
    """Which subjects to keep. Those left out still count towards records and streaks."""

    games: tuple[str, ...] = ()
    team: str | None = None
    date: datetime.date | None = None


@dataclass(frozen=True, slots=True)
class Facts:
    """What is known of a subject before inference: Turtle that describes the individual `iri`."""

    iri: str
    turtle: str
    date: datetime.date | None = None
    notice: str = ""
    tables: tuple[Table, ...] = ()


class Subject(Protocol):
    """A thing to report, such as a game. It can be pickled, and `facts` does the heavy work."""

    @property
    def id(self) -> str: ...

    def facts(self) -> Facts: ...


@dataclass(frozen=True, slots=True)
class Digested:
    """A subject, with a digest by which a batch can tell whether it has been done before."""

    subject: Subject
    digest: str | None

    @property
    def id(self) -> str:
        return self.subject.id

    def facts(self) -> Facts:
        return self.subject.facts()


Reader = Callable[[Sequence[str | Path], Filters, Overlays], Iterator[Subject | InputError]]


def find_reader(name: str) -> Reader:
    for entry in entry_points(group="perspective_nlg.readers", name=name):
        return cast(Reader, entry.load())
    raise UsageError(f"no installed package provides the reader {name!r}")
