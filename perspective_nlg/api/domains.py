"""Names a domain so that any process can load it, once."""

import functools
import hashlib
import os
import platform
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Self

from perspective_nlg.api.inputs import Source, StrPath, open_source
from perspective_nlg.checking import load_domain
from perspective_nlg.errors import InputError, UsageError
from perspective_nlg.garbage import long_lived
from perspective_nlg.knowledge.files import shown
from perspective_nlg.library import Domain, Library
from perspective_nlg.mapping.reading import read_subjects
from perspective_nlg.sources import documents, name_of
from perspective_nlg.subjects import Filters, Overlays, Subject, find_reader

BASEBALL = "baseball"
Libraries = StrPath | Iterable[StrPath]
KEPT = 8
_VERSION = version("perspective-nlg")
_CONTENT = ("domain/*/*", "domain/**/*.toml", "ontology/**/*", "planner/**/*", "grammar/**/*")
_SUFFIXES = {".toml", ".csv", ".tsv", ".txt", ".json", ".ttl", ".rq", ".plan", ".frames", ".lark"}


@dataclass(frozen=True, slots=True)
class DomainKey:
    """`digest` is of our version and the library's content, wherever it is installed.

    So an edit is seen by the next call, and a worker can tell that it has the same library.
    """

    name: str
    overlays: tuple[str, ...]
    digest: str

    @classmethod
    def of(cls, name: str, library: Libraries) -> Self:
        folders = [library] if isinstance(library, str | os.PathLike) else library
        overlays = tuple(os.fspath(folder) for folder in folders)
        digest = hashlib.sha256(_VERSION.encode())
        for file in Library(overlays).files(*_CONTENT):
            if file.suffix in _SUFFIXES and file.is_file():
                digest.update(os.fsencode(shown(file)) + b"\0" + file.read_bytes())
        return cls(name, overlays, digest.hexdigest())

    @property
    def tables(self) -> Overlays:
        return Overlays(self.overlays, self.digest)


@functools.lru_cache(KEPT)
@long_lived()
def loaded(key: DomainKey) -> Domain:
    if not all(map(os.path.isdir, key.overlays)) or DomainKey.of(key.name, key.overlays) != key:
        library = ", ".join(key.overlays) or "the built-in one"
        raise UsageError(
            f"a process on {platform.node()} does not find the library that the work began with ({library}); "
            "each worker needs the same version of perspective-nlg, and the same files at the same path"
        )
    return load_domain(key.name, key.overlays)


def subjects_of(key: DomainKey, source: Source, filters: Filters) -> Iterator[Subject | InputError]:
    opened = open_source(source, filters)
    if isinstance(opened, list):
        return read_paths(key, opened, filters)
    if not loaded(key).manifest.reader:
        raise UsageError(f"the domain {key.name} reads files, not games")
    from perspective_nlg.baseball.subjects import GameSubject

    return map(GameSubject, opened)


def read_paths(
    key: DomainKey, paths: Sequence[str | Path], filters: Filters
) -> Iterator[Subject | InputError]:
    """By the domain's reader, or else by its mapping and as RDF."""
    domain = loaded(key)
    if domain.manifest.reader:
        return find_reader(domain.manifest.reader)(paths, filters, key.tables)
    files = {name_of(path): documents(path) for path in map(Path, paths)}
    return read_subjects(domain.mapping, domain.reasoner.ontology, files, filters)


def sample_of(key: DomainKey) -> Iterator[StrPath]:
    """The domain's sample as a source, which loads the library only when it is read."""
    if not (sample := loaded(key).sample):
        raise UsageError(f"the domain {key.name} has no sample")
    yield sample
