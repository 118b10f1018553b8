"""How baseball joins the engine: the `perspective_nlg.readers` entry point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from perspective_nlg.baseball.box import box_tables
from perspective_nlg.baseball.facts import describe
from perspective_nlg.baseball.game import Game
from perspective_nlg.baseball.reading import read_games
from perspective_nlg.baseball.scorekeeping import keep_score
from perspective_nlg.errors import InputError, LibraryError, Place
from perspective_nlg.knowledge.files import shown
from perspective_nlg.paths import BUILTIN
from perspective_nlg.publishing.story import Table
from perspective_nlg.subjects import NO_OVERLAYS, Facts, Filters, Overlays

#: The tables that readers and the cache of seasons rest on.
_FIXED = ("mlb_teams.csv", "parks.csv", "postseason.csv", "seasons.csv", "teams.csv", "win_probability.json")


@dataclass(frozen=True, slots=True)
class GameSubject:
    game: Game

    @property
    def id(self) -> str:
        return self.game.id

    def facts(self) -> Facts:
        card = keep_score(self.game)
        box = box_tables(card)
        tables = (
            Table("Line score", *box.line_score, summary=True),
            *(Table("Batting", *table) for table in box.batting),
            *(Table("Pitching", *table) for table in box.pitching if table.rows),
        )
        return Facts(*describe(card), self.game.date, self.game.notice, tables if card.half_innings else ())


def read_subjects(
    paths: Sequence[str | Path], filters: Filters, library: Overlays = NO_OVERLAYS
) -> Iterator[GameSubject | InputError]:
    for file in (Path(folder, "domain/baseball", name) for folder in library.folders for name in _FIXED):
        if file.is_file() and file.read_bytes() != (BUILTIN / "domain/baseball" / file.name).read_bytes():
            raise LibraryError("a library cannot replace this table; remove the file", Place(shown(file)))
    for game in read_games(paths, games=filters.games, team=filters.team, date=filters.date):
        yield game if isinstance(game, InputError) else GameSubject(game)
