"""A dataset on disk, and the writer that keeps each subject in it whole or absent.

An entry is written to the catalog first. It counts once its digest is in the subject's graph, which is
written in one atomic step with the subject's triples.
"""

import hashlib
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import pyoxigraph as ox

from perspective_nlg.knowledge.catalog import Catalog, Entry, StoreError
from perspective_nlg.knowledge.dataset import Answer, Queryable, ontology_of
from perspective_nlg.knowledge.graphs import ONTOLOGY, SHARED, Graphs
from perspective_nlg.knowledge.inference import Reasoner

VERSION = ox.NamedNode("urn:perspective-nlg:version")
GRAPHS = "graphs"
#: Bytes of new triples that are written in one step. With the number of threads, this bounds the memory.
BATCH = 80_000_000
_THREADS = 2


@dataclass(frozen=True, slots=True)
class Record:
    """A subject, ready to be written. `facts` is kept for the caller, unread."""

    entry: Entry
    graphs: Graphs
    facts: bytes

    def versioned(self) -> Graphs:
        mark = _mark(ox.NamedNode(self.entry.iri), self.entry.digest)
        return replace(self.graphs, own=self.graphs.own + mark)


def rules_digest(reasoner: Reasoner) -> str:
    texts = [*(file.text for file in reasoner.ontology.files), *(rule.query for rule in reasoner.rules)]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


class Store(Queryable):
    """A store that is open for reading. Nothing can load into it until it is closed."""

    def __init__(self, folder: Path, domain: str, reasoner: Reasoner) -> None:
        self._catalog = Catalog(folder, domain, writing=False)
        try:
            with self._catalog.guard("opened"):
                begun = (folder / GRAPHS / "CURRENT").exists()
                store = ox.Store.read_only(str(folder / GRAPHS)) if begun else ox.Store()
                #: The subjects, by date and then by id.
                self.entries = _whole(self._catalog, store)
            if not self.entries:
                raise StoreError(f"the store {folder} is empty; run `pnlg load` to fill it")
        except BaseException:
            self._catalog.close()
            raise
        super().__init__(reasoner, store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._catalog.close.alive:
            del self._store
            self._catalog.close()

    def vet(self, query: str) -> list[str]:
        """Also warns if the ontology or its rules have changed since a subject was loaded."""
        rules = rules_digest(self._reasoner)
        stale = sum(entry.rules != rules for entry in self.entries)
        advice = f"another ontology or other rules inferred {stale:,} of the store's games; load them again"
        return super().vet(query) + [advice] * bool(stale)

    def answer(
        self, query: str, default_graphs: Sequence[str], named_graphs: Sequence[str], most: int | None = None
    ) -> Answer:
        if not self._catalog.close.alive:
            raise StoreError(f"the store {self._catalog.folder} is closed")
        with self._catalog.guard("read"):
            return super().answer(query, default_graphs, named_graphs, most)

    def facts(self, entry: Entry) -> bytes:
        return self._catalog.facts(entry)

    def graphs(self, entry: Entry) -> Graphs:
        with self._catalog.guard("read"):
            name = ox.NamedNode(entry.iri)
            own = self._store.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=name) or b""
            shared = b"".join(sorted(self._catalog.shared(entry)))
        return Graphs(entry.iri, own.replace(_mark(name, entry.digest), b""), shared)


class StoreWriter:
    """The one writer of a store. New subjects are written in bulk, in the background."""

    def __init__(self, folder: Path, domain: str, reasoner: Reasoner) -> None:
        self._catalog = Catalog(folder, domain, writing=True)
        self._threads = ThreadPoolExecutor(_THREADS)
        self._flying: deque[Future[None]] = deque()
        self._waiting: list[Record] = []
        self._claims: Counter[bytes] | None = None
        try:
            with self._catalog.guard("written"):
                self._store = ox.Store(folder / GRAPHS)
                for unfinished in (folder / GRAPHS).glob("bulk-*.sst"):
                    unfinished.unlink()
                #: By IRI, the subjects that are written or on their way.
                self.entries = {entry.iri: entry for entry in _whole(self._catalog, self._store)}
                self._put_ontology(reasoner)
        except BaseException:
            self._close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if not failure:
                with self._catalog.guard("written"):
                    self._settle()
                    self._store.flush()
                    self._catalog.keep({entry.digest for entry in self.entries.values()})
        finally:
            self._close()

    def put(self, record: Record) -> bool:
        """Whether it replaced another version of the subject."""
        old = self.entries.get(record.entry.iri)
        with self._catalog.guard("written"):
            if old:
                self._replace(old, record)
            else:
                self._waiting.append(record)
                if sum(len(one.graphs.own) + len(one.graphs.shared) for one in self._waiting) >= BATCH:
                    self._send()
        if self._claims is not None:
            self._claims.update(set(record.graphs.shared.splitlines(keepends=True)))
        self.entries[record.entry.iri] = record.entry
        return bool(old)

    def _send(self) -> None:
        records, self._waiting = self._waiting, []
        self._catalog.add((one.entry, one.graphs.shared, one.facts) for one in records)
        if len(self._flying) >= _THREADS:
            self._flying.popleft().result()
        nquads = b"".join(record.versioned().nquads() for record in records)
        self._flying.append(
            self._threads.submit(self._store.bulk_load, nquads, ox.RdfFormat.N_QUADS, lenient=True)
        )

    def _settle(self) -> None:
        if self._waiting:
            self._send()
        while self._flying:
            self._flying.popleft().result()

    def _replace(self, old: Entry, record: Record) -> None:
        """One transaction, which also removes the shared triples that only the old version stated."""
        self._settle()
        if self._claims is None:
            self._claims = Counter(self._all_shared())
        before = self._catalog.shared(old)
        self._claims.subtract(before)
        orphans = b"".join(line for line in before if not self._claims[line])
        self._catalog.add([(record.entry, record.graphs.shared, record.facts)])
        self._swap(record.versioned(), orphans)

    def _all_shared(self) -> Iterator[bytes]:
        return (line for entry in self.entries.values() for line in self._catalog.shared(entry))

    def _put_ontology(self, reasoner: Reasoner) -> None:
        digest = rules_digest(reasoner)
        if ox.Quad(ONTOLOGY, VERSION, ox.Literal(digest), ONTOLOGY) not in self._store:
            self._swap(Graphs(ONTOLOGY.value, ontology_of(reasoner) + _mark(ONTOLOGY, digest), b""))

    def _swap(self, new: Graphs, unshared: bytes = b"") -> None:
        name, own, shared = ox.NamedNode(new.name), new.own.decode(), new.shared.decode()
        self._store.update(
            f"DROP SILENT GRAPH {name}; DELETE DATA {{ GRAPH {SHARED} {{ {unshared.decode()} }} }}; "
            f"INSERT DATA {{ GRAPH {name} {{ {own} }} GRAPH {SHARED} {{ {shared} }} }}"
        )

    def _close(self) -> None:
        self._threads.shutdown()
        self._flying.clear()
        self._store = ox.Store()  # pyoxigraph closes a store when nothing refers to it.
        self._catalog.close()


def _mark(name: ox.NamedNode, digest: str) -> bytes:
    return f'{name} {VERSION} "{digest}" .\n'.encode()


def _whole(catalog: Catalog, store: ox.Store) -> list[Entry]:
    written = {quad.object for quad in store.quads_for_pattern(None, VERSION, None)}
    return [entry for entry in catalog.entries() if ox.Literal(entry.digest) in written]
