"""Reading games and keeping score, which need no library."""

from collections.abc import Iterator
from typing import Unpack

from perspective_nlg.api.inputs import OnError, Source, Which, filters_of, open_source, successes
from perspective_nlg.baseball.game import Game
from perspective_nlg.baseball.reading import read_games, read_scorecards
from perspective_nlg.baseball.scorecard import Scorecard
from perspective_nlg.baseball.scorekeeping import keep_score
from perspective_nlg.errors import InputError
from perspective_nlg.subjects import Filters


def read(source: Source, *, on_error: OnError = None, **which: Unpack[Which]) -> list[Game]:
    """The games in files, folders or zips, each with the season figures that the whole source supports."""
    return list(successes(games_of(source, filters_of(**which)), on_error))


def box(source: Source, *, on_error: OnError = None, **which: Unpack[Which]) -> list[Scorecard]:
    """Each game's scorecard: its box score, and the state before and after every play."""
    return list(successes(scorecards(source, filters_of(**which)), on_error))


def scorecards(source: Source, filters: Filters) -> Iterator[Scorecard | InputError]:
    opened = open_source(source, filters)
    if isinstance(opened, list):
        return read_scorecards(opened, games=filters.games, team=filters.team, date=filters.date)
    return map(_scored, opened)


def games_of(source: Source, filters: Filters) -> Iterator[Game | InputError]:
    opened = open_source(source, filters)
    if not isinstance(opened, list):
        return opened
    return read_games(opened, games=filters.games, team=filters.team, date=filters.date)


def _scored(game: Game) -> Scorecard | InputError:
    try:
        return keep_score(game)
    except InputError as error:
        return error
