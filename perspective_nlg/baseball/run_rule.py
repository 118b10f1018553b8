"""College baseball's run rule, for the formats that do not say why a game ended early."""

from collections.abc import Iterable

from perspective_nlg.baseball.game import Base, Game, Half, Play

_LEAD, _INNINGS = 10, 7


def meets_run_rule(game: Game) -> bool:
    """Whether a side leads by ten in the seventh inning or later. Scorekeeping knows softball's rule."""
    plays = [event for event in game.events if isinstance(event, Play)]
    top, bottom = (_runs(play for play in plays if play.half is half) for half in Half)
    return not game.softball and abs(top - bottom) >= _LEAD and plays[-1].inning >= _INNINGS


def _runs(plays: Iterable[Play]) -> int:
    return sum(one.end is Base.HOME and not one.out for play in plays for one in play.advances)
