"""A whole document as a Game, checked against all that it states."""

import datetime
import re

from msgspec.structs import replace

from perspective_nlg.baseball.game import Event, Game, Park, Play, Side, Stage, Status
from perspective_nlg.baseball.run_rule import meets_run_rule
from perspective_nlg.baseball.scorecard import Scorecard
from perspective_nlg.baseball.scorekeeping import keep_score, played_out
from perspective_nlg.baseball.statcrew import figures
from perspective_nlg.baseball.statcrew.elements import Element
from perspective_nlg.baseball.statcrew.events import halves, on_base, read_events
from perspective_nlg.baseball.statcrew.squads import Squad, side_of, squads
from perspective_nlg.baseball.totals import verify

_SOFTBALL_INNINGS = 7
_STOPPED = {
    "SUSPENDED": Status.SUSPENDED,
    "POSTPONED": Status.POSTPONED,
    "CANCELLED": Status.CANCELLED,
    "CANCELED": Status.CANCELLED,
}


def date_of(venue: Element) -> datetime.date | None:
    """The format is American: the month comes first."""
    text = venue.text("date")
    if not text:
        return None
    form = "%Y-%m-%d" if "-" in text else "%m/%d/%y" if text[-3:-2] == "/" else "%m/%d/%Y"
    try:
        return datetime.datetime.strptime(text, form).date()
    except ValueError:
        raise venue.unclear("date") from None


def number_of(venue: Element) -> int:
    return 0 if venue.code("doubleheader") == "N" else venue.count("dhgame")


def read_game(root: Element, game_id: str, source: str) -> Game:
    venue, clubs = root.child("venue"), squads(root)
    first = next((side_of(batting) for _, batting in halves(root)), Side.AWAY)
    logged = list(read_events(root, clubs, first))
    events = tuple(event for event, _ in logged)
    stated, softball = figures.stated(root, clubs), _is_softball(root)
    innings = venue.count("schedinn") or (_SOFTBALL_INNINGS if softball else 9)
    begun, over = any(isinstance(event, Play) for event in events), played_out(events, innings)
    status = _status(root.child("status"), begun, over)
    final = status is Status.FINAL
    if final and not begun:
        raise root.fault("the file has a box score but no plays: export it with its play-by-play")
    win, loss, save = (figures.decision(clubs, kind) if final else None for kind in ("win", "loss", "save"))
    pitching = [(who, row.number("er")) for _, who, row in figures.lines(clubs, "pitching")]
    time = re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])", venue.text("duration"))
    game = Game(
        id=game_id,
        date=date_of(venue),
        number=number_of(venue),
        stage=Stage.EXHIBITION if venue.code("exhibition") == "Y" else Stage.REGULAR,
        status=status,
        softball=softball,
        scheduled_innings=innings,
        home_bats_first=first is Side.HOME,
        called=final and not over and bool(win or root.child("status").code("complete") == "Y"),
        park=_park(venue),
        attendance=_attendance(venue),
        minutes=(60 * int(time[1]) + int(time[2]) or None) if time and final else None,
        away=clubs[Side.AWAY].team(),
        home=clubs[Side.HOME].team(),
        events=events,
        winning_pitcher=win,
        losing_pitcher=loss,
        saving_pitcher=save,
        earned_runs={who: runs for who, runs in pitching if runs is not None},
        source=source,
    )
    card = keep_score(replace(game, run_rule=final and not over and meets_run_rule(game)))
    _check_runners(logged, clubs, card)
    verify(card, stated)
    game = _without_doubtful_pitches(clubs, card)
    return replace(game, season=figures.season(root, clubs, card)) if final else game


def _is_softball(root: Element) -> bool:
    """Both sports share one root element, and baseball too has seven-inning games."""
    venue = root.child("venue")
    gender, sport = venue.code("gender")[:1], venue.code("sport") or root.code("sport")
    if root.tag == "sbgame" or gender in ("F", "W") or "SOFTBALL" in sport:
        return True
    if gender == "M" or "BASEBALL" in sport:
        return False
    listed = root.all("team", "player") + root.all("team", "starters", "starter")
    if any({"DP", "FLEX"} & set(player.code("pos").split("/")) for player in listed):
        return True
    if 0 < venue.count("schedinn") <= _SOFTBALL_INNINGS:
        raise venue.fault('nothing says which sport this is: add gender="F" (softball) or "M" to <venue>')
    return False


def _status(status: Element, begun: bool, over: bool) -> Status:
    if status.code("gamestatus") in _STOPPED:
        return _STOPPED[status.code("gamestatus")]
    if over or status.code("complete") != "N":
        return Status.FINAL
    return Status.IN_PROGRESS if begun else Status.SCHEDULED


def _park(venue: Element) -> Park | None:
    name = venue.text("stadium")
    city, _, state = venue.text("location").partition(",")
    return Park(name or city, name, city, state.strip()) if name or city else None


def _attendance(venue: Element) -> int | None:
    """Scorers type "n/a" or 0 where no one counted."""
    return (venue.number("attend") or None) if venue.text("attend")[:1].isdigit() else None


def _check_runners(logged: list[tuple[Event, Element]], clubs: dict[Side, Squad], card: Scorecard) -> None:
    """Each runner whom a play names is the one whom the earlier plays left on that base."""
    elements = [element for event, element in logged if isinstance(event, Play)]
    scored = [(play, clubs[half.batting]) for half in card.half_innings for play in half.plays]
    for element, (play, club) in zip(elements, scored, strict=True):
        for base, named in on_base(element, club).items():
            runner = play.before.bases[base - 1]
            if not runner or runner.player != named:
                raise element.fault(f"the earlier plays do not put this play's runner on {base.name.lower()}")


def _without_doubtful_pitches(clubs: dict[Side, Squad], card: Scorecard) -> Game:
    """A pitcher's pitches are kept only if they add up to the count in the box score."""
    given = {who: row.number("pitches") for _, who, row in figures.lines(clubs, "pitching")}
    sound = {
        line.id for side in Side for line in card.box(side).pitchers if line.pitches == given.get(line.id)
    }
    pitchers = iter([play.pitcher for half in card.half_innings for play in half.plays])
    events = tuple(
        replace(event, pitches=()) if isinstance(event, Play) and next(pitchers) not in sound else event
        for event in card.game.events
    )
    return replace(card.game, events=events)
