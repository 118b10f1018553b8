"""The games that a server offers: those that it was started with, and those uploaded since."""

import datetime
import functools
import pickle
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Self

from perspective_nlg.api.domains import BASEBALL, DomainKey
from perspective_nlg.api.games import read
from perspective_nlg.api.inputs import successes
from perspective_nlg.api.stores import Stored, open_store, subjects_in
from perspective_nlg.baseball.game import Game
from perspective_nlg.baseball.subjects import GameSubject
from perspective_nlg.errors import PnlgError
from perspective_nlg.finding import plain
from perspective_nlg.subjects import Filters, Subject
from perspective_nlg.workbench.limits import Limits, RefusedError
from perspective_nlg.workbench.workers import Workers, allow_memory

_SIDES = """SELECT * {
  ?game bb:awayTeam [ rdfs:label ?away ; pn:id ?awayId ] ; bb:homeTeam [ rdfs:label ?home ; pn:id ?homeId ] ;
    rdfs:label ?title
}"""


@dataclass(frozen=True, slots=True)
class Shelved:
    """A game: `packed`, so that seasons take little room, or in a `store`. A search looks in `words`."""

    id: str
    date: datetime.date | None
    title: str
    words: str
    packed: bytes = field(default=b"", repr=False)
    store: Path | None = None

    @classmethod
    def of(cls, game: Game) -> Self:
        away, home = (f"{team.city} {team.nickname}".strip() or team.id for team in (game.away, game.home))
        title = f"{away} at {home}" + (f", game {game.number}" if game.number else "")
        words = plain(f"{game.id} {game.date or ''} {title} {game.away.id} {game.home.id}")
        return cls(game.id, game.date, title, words, zlib.compress(pickle.dumps(game), 1))

    def subject(self) -> Subject:
        if not self.store:
            return GameSubject(pickle.loads(zlib.decompress(self.packed)))
        found = subjects_in(DomainKey.of(BASEBALL, ()), Stored(self.store), Filters((self.id,)))
        (subject,) = successes(found, None)
        return subject


class Shelf:
    """An upload hides a game of the same id. When uploads outgrow their room, the oldest go."""

    def __init__(self, games: Iterable[Game], store: Path | None, limits: Limits) -> None:
        served = [*(_stored(store) if store else ()), *map(Shelved.of, games)]
        served.sort(key=lambda one: (one.date or datetime.date.max, one.id))
        self._served = {one.id: one for one in served}
        self._uploaded: dict[str, Shelved] = {}
        self._limits = limits
        self.workers = Workers(1)

    def game(self, game: str) -> Shelved:
        if found := self._uploaded.get(game) or self._served.get(game):
            return found
        raise RefusedError(HTTPStatus.NOT_FOUND, f"no game here has the id {game!r}")

    def search(self, words: str = "") -> list[Shelved]:
        """The games that have all the words, uploads first."""
        wanted = plain(words).split()
        games = {**self._uploaded, **self._served, **self._uploaded}
        return [one for one in games.values() if all(word in one.words for word in wanted)]

    async def upload(self, content: bytes, name: str) -> tuple[list[Shelved], list[str]]:
        """The games in a file, and its faults. `name` only labels it."""
        limits = self._limits
        async with self.workers.lent() as worker:
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, upload_label(name))
                file.write_bytes(content)
                work = functools.partial(_read, file, limits)
                games, errors = await worker.run(work, "reading the file", limits.upload_seconds)
        fresh = {one.id: one for one in games}
        if _size(games) > limits.held_bytes:
            cause = "the file holds too many games to upload; name it to `pnlg serve`"
            raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
        held = {**fresh, **self._uploaded, **fresh}
        excess = _size(held.values()) - limits.held_bytes
        while excess > 0:
            excess -= len(held.popitem()[1].packed)
        self._uploaded = held
        return games, errors


def _stored(folder: Path) -> Iterator[Shelved]:
    with open_store(folder) as store:
        sides = {row.pop("game"): row for row in store.query(_SIDES)}
        for entry in store.entries:
            row, day = sides[entry.iri], datetime.date.fromisoformat(entry.date) if entry.date else None
            words = plain(" ".join(map(str, (entry.id, entry.date, *row.values()))))
            yield Shelved(entry.id, day, str(row["title"]), words, store=folder)


def _size(games: Iterable[Shelved]) -> int:
    return sum(len(one.packed) for one in games)


def upload_label(name: str) -> str:
    last = re.split(r"[/\\]", name)[-1]
    return re.sub(r"[^\w.() -]", "_", last)[-60:].strip(". -") or "upload"


def _read(file: Path, limits: Limits) -> tuple[list[Shelved], list[str]]:
    allow_memory(limits.worker_bytes)
    errors: list[PnlgError] = []
    games = read(file, on_error=errors.append)
    return list(map(Shelved.of, games)), [str(error).replace(str(file), file.name) for error in errors]
