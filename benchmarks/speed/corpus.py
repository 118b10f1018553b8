"""The real data, and seeded samples of its games."""

import os
import random
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from benchmarks.store import game_id, game_logs
from perspective_nlg import Game
from perspective_nlg.api.inputs import successes
from perspective_nlg.baseball.reading import read_games

#: The season that speed is tuned on, which is never chosen for measuring unless it is asked for.
TUNED_ON = 2005
WARM_UP = 3


@dataclass(frozen=True, slots=True)
class Logged:
    """A game as the game logs have it."""

    id: str
    outs: int
    runs: int


@dataclass(frozen=True, slots=True)
class Sample:
    """`reading` is the mean CPU seconds a game over the whole season, with its figures and an empty cache."""

    warm_up: list[Game]
    games: list[Game]
    reading: float


@dataclass(frozen=True, slots=True)
class Corpus:
    root: Path
    year: int
    size: int
    seed: int
    scratch: Path

    @property
    def season(self) -> Path:
        return self.events(self.year)

    def events(self, year: int) -> Path:
        return self.root / f"retrosheet/{year}eve.zip"

    def years(self) -> list[int]:
        years = sorted(int(file.name[:4]) for file in self.season.parent.glob("????eve.zip"))
        return [year for year in years if year != TUNED_ON or year == self.year]

    def logged(self, year: int) -> list[Logged]:
        rows = game_logs(self.season.parent, year, None)
        return [Logged(game_id(row), int(row[11] or 0), int(row[9]) + int(row[10])) for row in rows]

    def chosen(self, count: int) -> list[str]:
        """The ids of so many of the season's games. Each count has a draw of its own."""
        return [one.id for one in random.Random(f"{self.seed} {count}").sample(self.logged(self.year), count)]

    def sample(self) -> Sample:
        """Read as a batch reads, without holding the season."""
        ids, kept, count = self.chosen(WARM_UP + self.size), {}, 0
        with patch.dict(os.environ, PNLG_CACHE=str(self.fresh())):
            start = time.process_time()
            for game in successes(read_games([self.season]), None):
                count += 1
                if game.id in ids:
                    kept[game.id] = game
            reading = (time.process_time() - start) / count
        games = [kept[one] for one in ids]
        return Sample(games[:WARM_UP], games[WARM_UP:], reading)

    def fresh(self) -> Path:
        """A new, empty folder."""
        return Path(tempfile.mkdtemp(dir=self.scratch))


def year_of(game: str) -> int:
    return int(game[3:7])
