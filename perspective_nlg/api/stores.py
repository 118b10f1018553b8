"""Loading games into a store, and taking them from it."""

import functools
import hashlib
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

import msgspec
import pyoxigraph as ox

from perspective_nlg import batch
from perspective_nlg.api.domains import BASEBALL, DomainKey, Libraries, loaded, subjects_of
from perspective_nlg.api.inputs import OnError, Source, StrPath, Which, filters_of, successes
from perspective_nlg.errors import InputError, UsageError
from perspective_nlg.knowledge.catalog import Entry
from perspective_nlg.knowledge.dataset import UnknownTermWarning, inferred
from perspective_nlg.knowledge.graphs import Graphs
from perspective_nlg.knowledge.store import Record, Store, StoreWriter, rules_digest
from perspective_nlg.subjects import Digested, Facts, Filters, Subject

_SIDES = """SELECT ?subject {{
    ?subject pn:perspective ?view . ?view pn:favours ?side . ?side pn:id ?id FILTER (UCASE(?id) = {})
}}"""


@dataclass(frozen=True, slots=True)
class Stored:
    """A source: the games of the store in `folder`, or those that the query `where` returns, in its order."""

    folder: StrPath
    where: str | None = None


@dataclass(frozen=True, slots=True)
class Loaded:
    """How many games a load has added, replaced and found unchanged, and how many the store then holds."""

    added: int
    replaced: int
    unchanged: int
    held: int


@dataclass(frozen=True, slots=True)
class _Kept:
    id: str
    encoded: bytes

    def facts(self) -> Facts:
        return msgspec.json.decode(self.encoded, type=Facts)


def load(
    source: Source,
    store: StrPath,
    *,
    domain: str = BASEBALL,
    library: Libraries = (),
    jobs: int | None = 1,
    on_error: OnError = None,
    progress: Callable[[int], object] | None = None,
    **which: Unpack[Which],
) -> Loaded:
    """Put the source's games in the store, which is made if need be. `progress` is given the count done."""
    key, done, replaced = DomainKey.of(domain, library), 0, 0
    subjects = subjects_of(key, source, filters_of(**which))
    with StoreWriter(_folder(store), domain, loaded(key).reasoner) as writer:
        before = len(writer.entries)
        held = {entry.id: entry.digest for entry in writer.entries.values()}
        # A game that comes twice is compared with the store only once, so that the later version wins.
        offered = (
            one if isinstance(one, InputError) else Digested(one, held.pop(one.id, None)) for one in subjects
        )
        work = functools.partial(_record, key, rules_digest(loaded(key).reasoner))
        with closing(batch.run(work, offered, jobs=jobs)) as results:
            for done, record in enumerate(successes(results, on_error), 1):
                if record and writer.entries.get(record.entry.iri) != record.entry:
                    replaced += writer.put(record)
                if progress:
                    progress(done)
    added = len(writer.entries) - before
    return Loaded(added, replaced, done - added - replaced, len(writer.entries))


def open_store(folder: StrPath, *, domain: str = BASEBALL, library: Libraries = ()) -> Store:
    """The store, for any number of queries. Close it, or use it in a `with` block, to let a load in."""
    return Store(_folder(folder), domain, loaded(DomainKey.of(domain, library)).reasoner)


def subjects_in(key: DomainKey, source: Source | Stored, filters: Filters) -> Iterator[Subject | InputError]:
    """The subjects of files, games or a store."""
    return _kept(key, source, filters) if isinstance(source, Stored) else subjects_of(key, source, filters)


def stored_graphs(key: DomainKey, source: Stored, filters: Filters) -> Iterator[Graphs]:
    with open_store(source.folder, domain=key.name, library=key.overlays) as store:
        yield from map(store.graphs, _chosen(store, source, filters))


def _kept(key: DomainKey, source: Stored, filters: Filters) -> Iterator[Subject | InputError]:
    with open_store(source.folder, domain=key.name, library=key.overlays) as store:
        try:
            entries = _chosen(store, source, filters)
        except InputError as error:
            yield error
        else:
            yield from (_Kept(entry.id, store.facts(entry)) for entry in entries)


def _chosen(store: Store, source: Stored, filters: Filters) -> list[Entry]:
    entries, folder = store.entries, str(source.folder)
    wanted = {game.strip().upper() for game in filters.games}
    if absent := wanted - {entry.id.upper() for entry in entries}:
        raise InputError(f"the store has no game {', '.join(sorted(absent))}", folder)
    if source.where is not None:
        for warning in store.vet(source.where):
            warnings.warn(warning, UnknownTermWarning, stacklevel=2)
        entries = _returned(store, source.where)
        if not entries:
            raise InputError("the query returns no game", folder)
    if filters.team:
        played = set(_returned(store, _SIDES.format(ox.Literal(filters.team.strip().upper()))))
        entries = [entry for entry in entries if entry in played]
    day = filters.date and filters.date.isoformat()
    entries = [one for one in entries if (not wanted or one.id.upper() in wanted) and day in (None, one.date)]
    if not entries:
        raise InputError("no game matches the filters", folder)
    return entries


def _returned(store: Store, query: str) -> list[Entry]:
    """The games that the answer names, each once: by IRI, by id, or by a part of them, such as a play."""
    answer = store.query(query)
    known = {name: entry for entry in store.entries for name in (entry.id, entry.iri)}
    found: dict[Entry, None] = {}
    for term in (term for row in answer.terms for term in row):
        if isinstance(term, ox.NamedNode | ox.Literal):
            name = term.value
            while name not in known and "/" in name:
                name = name.rpartition("/")[0]
            if name in known and (isinstance(term, ox.NamedNode) or not name.isdigit()):
                found[known[name]] = None
    if answer.truth is not None or (answer and not found):
        raise UsageError("the query must select games or their plays, as in SELECT ?game { ... }")
    return list(found)


def _folder(name: StrPath) -> Path:
    if name == "":
        raise UsageError("the store's name is empty")
    return Path(name)


def _record(key: DomainKey, rules: str, subject: Digested) -> Record | None:
    """None if the subject comes with the digest of the version that the store has, and is the same."""
    facts = subject.facts()
    encoded = msgspec.json.encode(facts)
    digest = hashlib.sha256(rules.encode() + encoded).hexdigest()
    if digest == subject.digest:
        return None
    entry = Entry(digest, subject.id, facts.iri, facts.date.isoformat() if facts.date else "", rules)
    ntriples = inferred(loaded(key).reasoner, facts.turtle)
    return Record(entry, Graphs.of(ntriples, facts.notice, facts.iri), encoded)
