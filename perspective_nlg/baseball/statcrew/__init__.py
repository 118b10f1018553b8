"""StatCrew XML, which college sports offices export: one baseball or softball game a file."""

import re
from collections.abc import Iterator

from perspective_nlg.baseball.entry import Entry
from perspective_nlg.baseball.game import Game
from perspective_nlg.baseball.rosters import Rosters
from perspective_nlg.baseball.statcrew.elements import parse
from perspective_nlg.baseball.statcrew.games import date_of, number_of, read_game
from perspective_nlg.errors import InputError

_ROOT = re.compile(r"<(?:!DOCTYPE\s+)?(?:bs|sb)game\b", re.IGNORECASE)
_HEAD = 8192


def recognises(text: str) -> bool:
    head = text[:_HEAD]
    return head.lstrip().startswith("<") and bool(_ROOT.search(head))


def entries(text: str, source: str, rosters: Rosters) -> Iterator[Entry | InputError]:
    try:
        root = parse(text)
        venue = root.child("venue")
        date, number = date_of(venue), number_of(venue)
    except InputError as error:
        yield InputError(error.cause, source, error.line)
        return
    teams = sorted(root.all("team"), key=lambda team: team.code("vh") == "H")
    clubs = tuple(team.text("id") or team.text("name") for team in teams)
    codes = ["".join(filter(str.isalnum, club.upper()))[:20] for club in clubs]
    game_id = "-".join([*codes, f"{date:%Y%m%d}{number}" if date else str(number)])

    def game() -> Game:
        try:
            return read_game(root, game_id, source)
        except InputError as error:
            raise InputError(error.cause, source, error.line, game_id) from None

    yield Entry(game_id, date, clubs, game)
