"""Retrosheet's seasons and MLB's live feeds: where they are, what a sound one is, and keeping them."""

import datetime
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from perspective_nlg.baseball import retrosheet
from perspective_nlg.baseball.downloading import BusyError, Server
from perspective_nlg.baseball.entry import Entry
from perspective_nlg.baseball.rosters import Rosters
from perspective_nlg.drafts import whole
from perspective_nlg.errors import InputError
from perspective_nlg.publishing.files import OutputError, make_folder
from perspective_nlg.sources import documents

RETROSHEET_TERMS = (
    f"Retrosheet allows any use of its data, if this notice appears prominently: {retrosheet.NOTICE}"
)
MLB_TERMS = (
    "This data belongs to MLB Advanced Media, L.P., which permits only individual, non-commercial, non-bulk "
    "use without its written authorization. Its terms: http://gdx.mlb.com/components/copyright.txt"
)

_FINAL, _POSTPONED = "F", "D"

Shape = TypeVar("Shape")


class _Part(Struct, frozen=True, rename="camel"):
    """As much of a Stats API answer as fetching needs."""


class _Status(_Part, frozen=True):
    coded_game_state: str = ""


class _Club(_Part, frozen=True):
    abbreviation: str = ""
    team_code: str = ""
    file_code: str = ""


class _Side(_Part, frozen=True):
    team: _Club


class _Sides(_Part, frozen=True):
    away: _Side
    home: _Side


class _Fixture(_Part, frozen=True):
    game_pk: int
    teams: _Sides
    status: _Status

    @property
    def clubs(self) -> tuple[_Club, _Club]:
        return self.teams.away.team, self.teams.home.team

    def has(self, code: str) -> bool:
        return any(code.upper() in map(str.upper, msgspec.structs.astuple(club)) for club in self.clubs)


class _Day(_Part, frozen=True):
    games: tuple[_Fixture, ...]


class _Schedule(_Part, frozen=True):
    dates: tuple[_Day, ...]


class _GameData(_Part, frozen=True):
    status: _Status


class _Feed(_Part, frozen=True):
    game_pk: int
    game_data: _GameData
    live_data: _Part


@dataclass(frozen=True, slots=True)
class Fetcher:
    """Each method gives a file's path, or why there is none. A file is replaced only by a sound one."""

    server: Server
    folder: Path
    refresh: bool = False

    def seasons(self, years: Iterable[int]) -> Iterator[Path | InputError]:
        return _each(self._season, dict.fromkeys(years))

    def day(self, day: datetime.date, team: str | None = None) -> Iterator[Path | InputError]:
        address = f"api/v1/schedule?sportId=1&date={day}&hydrate=team"
        answer = self.server.get(address, f"Schedule of {day}")
        schedule = _decode(answer, _Schedule, "a schedule", self.server.shown(address))
        listed = {game.game_pk: game for date in schedule.dates for game in date.games}.values()
        games = [game for game in listed if not team or game.has(team)]
        if not games:
            codes = sorted({club.abbreviation for game in listed for club in game.clubs} - {""})
            hint = f"; the teams that play are {', '.join(codes)}" if codes else ""
            raise InputError(f"MLB lists no game{f' of {team}' if team else ''} on {day}{hint}")
        return _each(lambda game: self._game(game, day), games)

    def _season(self, year: int) -> Path:
        file = self.folder / f"{year}eve.zip"
        if not self.refresh and _holds_season(file, year):
            self.server.say(f"{file.name}: already here")
            return file
        address = f"events/{file.name}"

        def check(draft: Path) -> None:
            if not _holds_season(draft, year):
                cause = f"the answer is not a sound zip of {year}'s event files"
                raise InputError(cause, self.server.shown(address))

        self._keep(self.server.get(address, file.name), file, check)
        return file

    def _game(self, game: _Fixture, day: datetime.date) -> Path | None:
        clubs = (re.sub(r"[^A-Z0-9]", "", club.abbreviation.upper())[:8] or "X" for club in game.clubs)
        file = self.folder / f"{day}-{'-at-'.join(clubs)}-{game.game_pk}.json"
        with suppress(OSError, InputError):
            if not self.refresh and _state(file.read_bytes(), game, file.name) == _FINAL:
                self.server.say(f"{file.name}: already here")
                return file
        address = f"api/v1.1/game/{game.game_pk}/feed/live"
        answer = self.server.get(address, file.name)
        if _state(answer, game, self.server.shown(address)) != _POSTPONED == game.status.coded_game_state:
            self.server.say(f"{file.name}: left out, since it was postponed to another day")
            return None
        self._keep(answer, file)
        return file

    def _keep(self, data: bytes, file: Path, check: Callable[[Path], None] = lambda _: None) -> None:
        try:
            with whole(make_folder(self.folder) / file.name) as draft:
                draft.write(data)
                draft.flush()
                check(Path(draft.name))
        except OSError as error:
            raise OutputError(f"{file}: cannot be written: {error.strerror}") from None
        self.server.say(f"{file.name}: fetched {len(data) / 1024:,.0f} kB")


def _each(fetch: Callable[[Shape], Path | None], wanted: Iterable[Shape]) -> Iterator[Path | InputError]:
    for one in wanted:
        try:
            if file := fetch(one):
                yield file
        except BusyError:
            raise
        except InputError as error:
            yield error


def _holds_season(file: Path, year: int) -> bool:
    """Whether this is a zip, every file of which can be read, with a game of the year."""
    found = False
    for document in documents(file):
        if isinstance(document, InputError) or not document.member:
            return False
        try:
            text = document.read()
        except InputError:
            return False
        if not found and retrosheet.recognises(text):
            entries = retrosheet.entries(text, document.name, Rosters())
            found = any(isinstance(one, Entry) and one.date and one.date.year == year for one in entries)
    return found


def _state(data: bytes, game: _Fixture, source: str) -> str:
    feed = _decode(data, _Feed, "a live feed", source)
    if feed.game_pk != game.game_pk:
        raise InputError(f"the answer is the feed of another game, {feed.game_pk}", source)
    return feed.game_data.status.coded_game_state


def _decode(data: bytes, shape: type[Shape], what: str, source: str) -> Shape:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"the answer is not {what}: {error}", source) from None
