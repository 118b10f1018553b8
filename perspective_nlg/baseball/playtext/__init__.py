"""Text play-by-play: the thesis's pitch-by-pitch logs, and college scorers' sentences."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from perspective_nlg.baseball import reference
from perspective_nlg.baseball.entry import Entry
from perspective_nlg.baseball.game import Event, Game, Half, Play, Side, Team
from perspective_nlg.baseball.playtext.decisions import decisions, earned_runs
from perspective_nlg.baseball.playtext.layout import Log, is_log, logs
from perspective_nlg.baseball.playtext.lineups import Lineup, events
from perspective_nlg.baseball.playtext.names import fold, proper
from perspective_nlg.baseball.playtext.replay import Replay, batting_side
from perspective_nlg.baseball.rosters import Rosters
from perspective_nlg.baseball.run_rule import meets_run_rule
from perspective_nlg.baseball.scorecard import Scorecard
from perspective_nlg.baseball.scorekeeping import keep_score, played_out
from perspective_nlg.baseball.totals import InningTotals, Stated, verify
from perspective_nlg.errors import InputError

#: The most lines in one game. The longest game on record would take about 400.
_MOST_ROWS = 2000
_SHORT_GAME = 7
#: Names that look like initials in capitals, and are not.
_SHORT_NAMES = re.compile(
    "army|bay|blue|cal|city|cubs|duke|east|elon|iona|iowa|jays|los|mets|navy|new|ohio|penn|pitt|rays|red"
    "|reds|rice|san|sox|st|tech|troy|utah|west|yale|york"
)
_NO_NAMES = frozenset({"", "home", "away", "visitor", "visitors"})


def recognises(text: str) -> bool:
    return is_log(text)


def entries(text: str, source: str, rosters: Rosters) -> Iterator[Entry | InputError]:
    try:
        found = logs(text)
    except csv.Error as error:
        yield InputError(f"cannot read the table: {error}", source)
        return
    for log in found:
        clubs = tuple(_club(log, side).id for side in Side)
        yield Entry(log.id, None, clubs, partial(_parse, log, source))


def _club(log: Log, side: Side) -> Team:
    """A name is split only if it is a major-league club's whole name."""
    name = next((frame.team for frame in log.frames if batting_side(frame.half) is side and frame.team), "")
    if fold(name) in _NO_NAMES:
        return Team(side.upper(), "", "", (), ())
    for rows in reference.table("teams.csv").values():
        for _, _, city, nickname, *_ in rows:
            if nickname and fold(name) == fold(city + nickname):
                return Team(fold(name).upper(), city, nickname, (), ())
    if name.isupper() or name.islower():
        words = [
            (word, len(fold(word)) <= 4 and not _SHORT_NAMES.fullmatch(fold(word))) for word in name.split()
        ]
        name = " ".join(word.upper() if initials else proper(word) for word, initials in words)
    return Team(fold(name).upper(), name, "", (), ())


def _parse(log: Log, source: str) -> Game:
    try:
        return _read(log, source)
    except InputError as error:
        line = error.line or (log.frames[-1].line if log.frames else None)
        raise InputError(error.cause, source, line, log.id) from None


def _read(log: Log, source: str) -> Game:
    if log.fault:
        raise log.fault
    if len(log.rows) > _MOST_ROWS:
        raise InputError(f"the game has more than {_MOST_ROWS} lines", line=log.rows[_MOST_ROWS].line)
    replay = Replay(log)
    confirmed = all(frame.totals and frame.totals.left is not None for frame in log.frames)
    lineups = {side: Lineup(side, replay.clubs[side], replay.steps, confirmed) for side in Side}
    played = events(replay.steps, lineups)
    teams = []
    for side in Side:
        club, lineup = replay.clubs[side], lineups[side].starters()
        cutting = club.cast.is_cutting()
        players = sorted(club.cast.players, key=lambda player: (len(player.id), player.id))
        starters = {slot.player for slot in lineup}
        people = tuple(player.person(cutting) for player in players if player.names or player.id in starters)
        teams.append(replace(_club(log, side), players=people, lineup=lineup))
    game = Game(
        id=log.id,
        away=teams[0],
        home=teams[1],
        events=played,
        softball=log.softball,
        out_of_turn=any(lineup.out_of_turn for lineup in lineups.values()),
        source=source,
    )
    lead = abs(replay.clubs[Side.HOME].runs - replay.clubs[Side.AWAY].runs)
    card = keep_score(_ended(game, log, played, lead))
    _compare(card, log)
    winner, loser = decisions(card)
    earned = earned_runs(card) if replay.marks_unearned else {}
    return replace(card.game, winning_pitcher=winner, losing_pitcher=loser, earned_runs=earned)


def _ended(game: Game, log: Log, played: Sequence[Event], lead: int) -> Game:
    """Say how a game of under nine innings ended, if the log shows it. Scorekeeping refuses the rest."""
    last = max((event.inning for event in played if isinstance(event, Play)), default=0)
    if log.softball:
        game = replace(game, scheduled_innings=_SHORT_GAME)
    closed = bool(log.frames and log.frames[-1].totals) and not log.pitched
    if played_out(played, game.scheduled_innings) or not (log.final or closed):
        return game
    if meets_run_rule(game):
        return replace(game, run_rule=True)
    if last == _SHORT_GAME and played_out(played, _SHORT_GAME) and not log.pitched:
        return replace(game, scheduled_innings=_SHORT_GAME)
    tied = log.followed and not lead and last >= game.scheduled_innings and log.frames[-1].half is Half.BOTTOM
    return replace(game, called=bool(log.final) or tied)


def _compare(card: Scorecard, log: Log) -> None:
    """Hold a game whose rows of totals, or whose final score, the plays do not give."""
    halves = {(half.inning, half.half): half for half in card.half_innings}
    innings = []
    for frame in log.frames:
        if not frame.totals:
            continue
        line, runs, hits, errors, left = frame.totals
        half = halves.get((frame.inning, frame.half))
        if (
            half
            and left == half.left_on_base + 1
            and any(a.out and a.start for a in half.plays[-1].play.advances)
        ):
            left = None  # Some scorers count a runner who is put out on the last play as left on base.
        innings.append(InningTotals(batting_side(frame.half), frame.inning, runs, hits, errors, left, line))
    verify(card, Stated(innings=tuple(innings)))
    if log.final:
        stated = re.findall(r"\b\d{1,2}\b", re.sub(r"/\d+|\(.*\)|\d+ inn", "", log.final.text[:200].lower()))
        if len(stated) == 2 and sorted(map(int, stated)) != sorted((card.away.runs, card.home.runs)):
            given, counted = "-".join(stated), f"{card.away.runs}-{card.home.runs}"
            cause = f"the final score is given as {given}, but the plays give {counted}"
            raise InputError(cause, line=log.final.line)
