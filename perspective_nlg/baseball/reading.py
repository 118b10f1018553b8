"""From paths to games: formats, filters, duplicates and season figures."""

import datetime
import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from perspective_nlg.baseball import game_json, playtext, retrosheet, statcrew, statsapi
from perspective_nlg.baseball.entry import Entry
from perspective_nlg.baseball.game import Game, Stage
from perspective_nlg.baseball.gaps import find_gaps
from perspective_nlg.baseball.postseason import ROUNDS, Postseason
from perspective_nlg.baseball.rosters import Rosters
from perspective_nlg.baseball.scorecard import Scorecard
from perspective_nlg.baseball.scorekeeping import keep_score
from perspective_nlg.baseball.season import Season
from perspective_nlg.baseball.tally import Gap, Ledger, Tally, tally
from perspective_nlg.baseball.tally_cache import cached
from perspective_nlg.errors import InputError
from perspective_nlg.sources import Document, documents, name_of, require_utf8

Taken = TypeVar("Taken")


class Format(Protocol):
    """A module that reads one input format."""

    def recognises(self, text: str) -> bool: ...

    def entries(self, text: str, source: str, rosters: Rosters) -> Iterator[Entry | InputError]: ...


#: Every input format. A file is read by the first that recognises its content.
FORMATS: tuple[Format, ...] = (game_json, statsapi, statcrew, retrosheet, playtext)

_MOST_TEAMS = 40
_NO_GAMES = (
    "holds no games: expected a Retrosheet event file (comma-separated), an MLB Stats API live feed, "
    'StatCrew XML, game JSON, or text play-by-play with lines such as "Boston - Top of 4th", in UTF-8. '
    "Other data needs --domain, and a store --store"
)


def read_games(
    paths: Sequence[str | Path],
    *,
    games: Collection[str] = (),
    team: str | None = None,
    date: datetime.date | None = None,
) -> Iterator[Game | InputError]:
    """Each game under the paths that passes the filters, once, or the reason why it cannot be used.

    Every game has passed scorekeeping. It carries the season figures that the whole input supports,
    filtered-out games included.
    """
    return _read(paths, _Filter(frozenset(games), team and team.upper(), date), _Shelf.in_season)


def read_scorecards(
    paths: Sequence[str | Path],
    *,
    games: Collection[str] = (),
    team: str | None = None,
    date: datetime.date | None = None,
) -> Iterator[Scorecard | InputError]:
    """As `read_games`, but scored, and without season figures."""
    wanted = _Filter(frozenset(games), team and team.upper(), date)
    return _read(paths, wanted, lambda _, found: keep_score(found.entry.parse()))


def _read(
    paths: Sequence[str | Path], wanted: "_Filter", take: Callable[["_Shelf", "_Found"], Taken]
) -> Iterator[Taken | InputError]:
    shelf = _Shelf(wanted)
    faults = [fault for path in dict.fromkeys(map(Path, paths)) for fault in shelf.add(path)]
    yield from faults
    done: set[str] = set()
    met: set[str] = set()
    for document in shelf.wanted:
        try:
            entries = shelf.entries(document)
        except InputError as error:
            yield error
            continue
        for place, entry in enumerate(entries):
            if isinstance(entry, InputError) or not shelf.filter.keeps(entry):
                continue
            met.add(entry.id)
            if entry.id in done or shelf.outdates(entry):
                continue
            try:
                game = take(shelf, _Found(document, place, entry))
            except InputError as error:
                yield error
            else:
                done.add(entry.id)
                yield game
    if met or shelf.playable or not faults:
        yield from shelf.filter.misses(met, shelf.clubs)


def _format_of(text: str, source: str) -> Format | None:
    """Raises InputError for games in another encoding, so that no name is printed garbled."""
    wide = "\0" in text[:4]
    plain = text.replace("\0", "").lstrip("\ufffd") if wide else text
    reader = next((reader for reader in FORMATS if reader.recognises(plain)), None)
    if reader and wide:
        raise InputError("this looks like UTF-16, not UTF-8 text; save the file as UTF-8", source, 1)
    if reader and reader is not retrosheet:  # Real seasons have stray bytes in comments; it checks names.
        require_utf8(text, source)
    return reader


@dataclass(frozen=True, slots=True)
class _Filter:
    games: frozenset[str]
    team: str | None
    date: datetime.date | None

    def keeps(self, entry: Entry) -> bool:
        """A game too damaged to name its clubs or its day is kept, so that its fault is told."""
        return (
            (not self.games or entry.id in self.games)
            and (not self.team or not entry.clubs or self.team in map(str.upper, entry.clubs))
            and (not self.date or entry.date == self.date or (entry.date is None and entry.counts))
        )

    def misses(self, met: set[str], clubs: set[str]) -> Iterator[InputError]:
        terms = (f" of {self.team}" if self.team else "") + (f" on {self.date}" if self.date else "")
        for game_id in sorted(self.games - met):
            yield InputError(f"no game{terms} in the input has this id", subject=game_id)
        if terms and not met and not self.games:
            strange = self.team and clubs and self.team not in map(str.upper, clubs)
            hint = f" (its teams are {', '.join(sorted(clubs)[:_MOST_TEAMS])})" if strange else ""
            yield InputError(f"the input has no game{terms}{hint}")


class _Found(NamedTuple):
    document: Document
    place: int
    entry: Entry


class _Campaign(NamedTuple):
    """A year's regular season, or its post-season."""

    year: int
    postseason: bool


def _campaign(entry: Entry) -> _Campaign | None:
    if (
        entry.counts
        and entry.has_plays
        and entry.date
        and entry.stage in (Stage.REGULAR, Stage.PLAYOFF, *ROUNDS)
    ):
        return _Campaign(entry.date.year, entry.stage in ROUNDS)
    return None


@dataclass(slots=True)
class _OpenCampaign:
    """`parsed` keeps the wanted games that were read for the tallies, so that none is read twice."""

    campaign: _Campaign
    figures: Season | Postseason
    parsed: dict[tuple[Document, int], Game]


class _Shelf:
    """Which file holds what. At most one regular season and one post-season are in memory."""

    def __init__(self, wanted: _Filter) -> None:
        self.filter = wanted
        self.wanted: list[Document] = []
        #: The games that have plays, and how far the latest snapshot of each goes.
        self.playable: dict[str, int] = {}
        self.clubs: set[str] = set()
        self._rosters = Rosters()
        self._campaigns: dict[_Campaign, dict[str, Document]] = defaultdict(dict)
        self._open: dict[bool, _OpenCampaign] = {}

    def add(self, path: Path) -> Iterator[InputError]:
        """Take stock of a path, and give the faults that belong to no one game."""
        told = False
        for document in documents(path):
            if isinstance(document, InputError):
                told = True
                yield document
            elif not self._rosters.add(document):
                for found in self._take_stock(document):
                    told = True
                    if isinstance(found, InputError):
                        yield found
        if not told:
            yield InputError(_NO_GAMES, name_of(path))

    def _take_stock(self, document: Document) -> Iterator[Entry | InputError]:
        try:
            text = document.read()
        except InputError as error:
            yield error
            return
        found = self._entries(document, text)
        if not found and retrosheet.FILE_NAME.search(document.name):
            yield InputError(_NO_GAMES, document.name)
        entries = [entry for entry in found if isinstance(entry, Entry)]
        for entry in (entry for entry in entries if entry.has_plays):
            self.clubs.update(entry.clubs)
            self.playable[entry.id] = max(entry.progress, self.playable.get(entry.id, 0))
        if any(map(self.filter.keeps, entries)):
            self.wanted.append(document)
        for campaign in filter(None, set(map(_campaign, entries))):
            self._campaigns[campaign].setdefault(hashlib.sha256(text.encode()).hexdigest(), document)
        yield from found

    def _entries(self, document: Document, text: str) -> list[Entry | InputError]:
        try:
            reader = _format_of(text, document.name)
        except InputError as error:
            return [error]
        return list(reader.entries(text, document.name, self._rosters)) if reader else []

    def outdates(self, entry: Entry) -> bool:
        return entry.id in self.playable and (not entry.has_plays or entry.progress < self.playable[entry.id])

    def entries(self, document: Document) -> list[Entry | InputError]:
        return self._entries(document, document.read())

    def in_season(self, found: _Found) -> Game:
        document, place, entry = found
        campaign = _campaign(entry)
        if campaign is None:
            return keep_score(entry.parse()).game
        opened = self._turn_to(campaign)
        game = opened.parsed.pop((document, place), None) or keep_score(entry.parse()).game
        return replace(game, season=opened.figures.as_of(game.id))

    def _turn_to(self, campaign: _Campaign) -> _OpenCampaign:
        year, postseason = campaign
        if postseason not in self._open or self._open[postseason].campaign != campaign:
            self._open.pop(postseason, None)
            clubs = {} if postseason else self._rosters.major_clubs(year)
            parsed: dict[tuple[Document, int], Game] = {}
            contents = (str(campaign), *sorted(clubs), *self._campaigns[campaign])
            ledger = cached(contents, lambda: self._ledger(campaign, clubs, parsed))
            figures = Postseason(ledger) if postseason else Season(ledger, clubs)
            self._open[postseason] = _OpenCampaign(campaign, figures, parsed)
        return self._open[postseason]

    def _ledger(
        self, campaign: _Campaign, clubs: Collection[str], parsed: dict[tuple[Document, int], Game]
    ) -> Ledger:
        found = [
            (document, place, entry)
            for document in self._campaigns[campaign].values()
            for place, entry in enumerate(self.entries(document))
            if isinstance(entry, Entry) and _campaign(entry) == campaign
            if campaign.postseason or not entry.clubs or any(club in clubs for club in entry.clubs)
        ]
        distinct = list({(entry.id, entry.date, entry.clubs): entry for _, _, entry in found}.values())
        gaps = [] if campaign.postseason else find_gaps(distinct, clubs, campaign.year)
        if gaps is None:
            return Ledger()
        tallies: dict[str, Tally] = {}
        for document, place, entry in found:
            if entry.id in tallies or not entry.date:
                continue
            try:
                card = keep_score(entry.parse())
            except InputError:
                continue  # It becomes a gap here; its fault is told if the game is asked for.
            tallies[entry.id] = tally(card, entry.date)
            if self.filter.keeps(entry):
                parsed[document, place] = card.game
        gaps += [Gap(entry.date, entry.clubs) for entry in distinct if entry.date and entry.id not in tallies]
        return Ledger(tuple(tallies.values()), tuple(gaps))
