"""Answers SPARQL queries. Even parsing one can crash or never end, so a worker does all of it."""

import functools
import re
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from perspective_nlg.api.domains import DomainKey, loaded
from perspective_nlg.knowledge import sparql
from perspective_nlg.knowledge.dataset import Dataset, Queryable, inferred
from perspective_nlg.knowledge.store import Store
from perspective_nlg.workbench.limits import Limits, RefusedError
from perspective_nlg.workbench.negotiation import negotiated
from perspective_nlg.workbench.shelf import Shelf, Shelved
from perspective_nlg.workbench.workers import Workers, allow_memory

WORKERS = 3
_SOURCE = re.compile(r"FROM\s*(?:NAMED\s*)?<([^<>\s]*)>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Question:
    """`accept` is an Accept header. `games` are the ids of the only games to look at, if any."""

    query: str
    accept: str
    default_graphs: tuple[str, ...]
    named_graphs: tuple[str, ...]
    games: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Reply:
    media_type: str
    body: bytes
    notices: Sequence[str]
    warnings: Sequence[str]


class Endpoint:
    def __init__(self, shelf: Shelf, store: Path | None, limits: Limits) -> None:
        self._shelf, self._store, self._limits = shelf, store, limits
        self.workers = Workers(WORKERS)

    async def answer(self, key: DomainKey, asked: Question) -> Reply:
        limits, store = self._limits, None if asked.games else self._store
        games = () if store else tuple(map(self._shelf.game, asked.games)) or tuple(self._shelf.search())
        if len(games) > limits.queried_games:
            raise RefusedError(
                HTTPStatus.CONFLICT,
                f"without a store a query sees at most {limits.queried_games} games, not {len(games):,}; "
                "run `pnlg load PATH --store DIR` and `pnlg serve --store DIR`, or ask /sparql?game=ID",
            )
        async with self.workers.lent() as worker:
            if worker.holds != (key, games):
                worker.holds = None
                await worker.run(functools.partial(_load, key, games), "loading the games")
                worker.holds = key, games
            work = functools.partial(_reply, key, store, asked, limits)
            return await worker.run(work, "the query", limits.query_seconds)


#: In a worker, the games that it was last given.
_held: list[Dataset] = []


def _load(key: DomainKey, games: Iterable[Shelved]) -> None:
    allow_memory(None)
    reasoner = loaded(key).reasoner
    _held[:] = [Dataset(reasoner)]
    for game in games:
        facts = game.subject().facts()
        _held[0].add(inferred(reasoner, facts.turtle), facts.notice, facts.iri)


def _reply(key: DomainKey, store: Path | None, asked: Question, limits: Limits) -> Reply:
    """A store is open only for the query, so that a load can come between two."""
    with Store(store, key.name, loaded(key).reasoner) if store else nullcontext(_held[0]) as known:
        allow_memory(limits.worker_bytes)
        warnings = known.vet(asked.query)
        _require_graphs(known, asked)
        answer = known.answer(asked.query, asked.default_graphs, asked.named_graphs, limits.rows)
    media_type, text = negotiated(answer, asked.accept)
    if len(body := text.encode()) > limits.answer_bytes:
        cause = f"the answer is over the limit of {limits.answer_bytes:,} bytes; use LIMIT"
        raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, cause)
    return Reply(media_type, body, answer.notices, warnings)


def _require_graphs(known: Queryable, asked: Question) -> None:
    """pyoxigraph fetches nothing, and would take any other address for an empty graph."""
    clauses = (_SOURCE.match(asked.query, at) for _, at in sparql.tokens(asked.query, "word"))
    addresses = {*asked.default_graphs, *asked.named_graphs} or {found[1] for found in clauses if found}
    if addresses and (absent := addresses - {row["g"] for row in known.query("SELECT ?g { GRAPH ?g {} }")}):
        cause = f"no graph here is named <{min(absent)}>, and nothing is fetched"
        raise RefusedError(HTTPStatus.BAD_REQUEST, cause)
