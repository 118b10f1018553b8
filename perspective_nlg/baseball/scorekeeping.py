"""Keeping score by the official rules, and refusing a game that cannot have happened."""

from collections.abc import Sequence

from perspective_nlg.baseball.dugout import Batter, Dugout, Pitcher
from perspective_nlg.baseball.game import (
    Advance,
    Base,
    Ejection,
    Event,
    Game,
    Half,
    Mark,
    Outcome,
    PlacedRunner,
    Play,
    Position,
    Responsibility,
    Running,
    Side,
    Substitution,
    Trajectory,
)
from perspective_nlg.baseball.scorecard import (
    Bases,
    HalfInning,
    Movement,
    Runner,
    Scorecard,
    ScoredPlay,
    Situation,
)
from perspective_nlg.errors import InputError

_EMPTY: Bases = (None, None, None)
_BASE_NAMES = ("home", "first", "second", "third", "home")
_HITS = {Outcome.SINGLE: 1, Outcome.DOUBLE: 2, Outcome.TRIPLE: 3, Outcome.HOME_RUN: 4}
_WALKS = frozenset({Outcome.WALK, Outcome.INTENTIONAL_WALK})
_NO_AT_BAT = _WALKS | {Outcome.HIT_BY_PITCH, Outcome.INTERFERENCE}
_SACRIFICES = frozenset({Mark.SACRIFICE_BUNT, Mark.SACRIFICE_FLY})
#: Rule 9.16(h): a pitcher who leaves at one of these counts is charged if the batter walks.
_BEHIND_IN_THE_COUNT = {(2, 0), (2, 1), (3, 0), (3, 1), (3, 2)}
#: Rule 7.01(c): a game is official after five innings.
_REGULATION_INNINGS = 5
_MOST_SCHEDULED_INNINGS = 18
#: The smallest lead that any run rule asks for. In softball it ends every game that is official.
_RUN_RULE_LEAD = 8
_RUN_RULE_INNINGS = 3
# Looking a member up on its enum is slow, and these are needed on every play.
_STRIKEOUT, _HIT_BY_PITCH, _STOLEN_BASE = Outcome.STRIKEOUT, Outcome.HIT_BY_PITCH, Running.STOLEN_BASE
_PITCHER, _PINCH_HITTER, _BOTTOM = Position.PITCHER, Position.PINCH_HITTER, Half.BOTTOM


def keep_score(game: Game) -> Scorecard:
    """Score a game. Raises InputError, with the line and the cause, if it is impossible or cut short."""
    line = 0
    try:
        keeper = _Scorekeeper(game)
        for event in game.events:
            line = event.line
            if isinstance(event, Play):
                keeper.play(event)
            else:
                keeper.note(event)
        return keeper.close()
    except InputError as error:
        raise InputError(error.cause, game.source, error.line or line or None, game.id) from None


def played_out(events: Sequence[Event], scheduled_innings: int) -> bool:
    """Whether the plays reach an end that the rules give a game, so that no one had to call it."""
    plays = [event for event in events if isinstance(event, Play)]
    if not plays:
        return False
    last, lead, outs = plays[-1], 0, 0
    for play in plays:
        for advance in play.advances:
            if advance.out:
                outs += play.inning == last.inning and play.half is last.half
            elif advance.end == 4:
                lead += 1 if play.half is _BOTTOM else -1
    return _is_over(last.inning, last.half, outs, lead, scheduled_innings)


def _is_over(inning: int, half: Half, outs: int, lead: int, scheduled_innings: int) -> bool:
    """`lead` is that of the side that bats last."""
    if inning < scheduled_innings:
        return False
    return lead > 0 or (outs >= 3 and lead < 0) if half is _BOTTOM else outs >= 3 and lead > 0


class _Scorekeeper:
    def __init__(self, game: Game) -> None:
        if not 1 <= game.scheduled_innings <= _MOST_SCHEDULED_INNINGS:
            raise InputError(f"a game is scheduled for 1 to {_MOST_SCHEDULED_INNINGS} innings")
        self.game = game
        self.away, self.home = Dugout(Side.AWAY, game), Dugout(Side.HOME, game)
        self.first, self.last = (self.home, self.away) if game.home_bats_first else (self.away, self.home)
        self.batting, self.fielding = self.first, self.last
        self.inning, self.half = 1, Half.TOP
        self.now = Situation(0, _EMPTY, 0, 0)
        self.over = False
        self.index, self.at_bat = 0, 1
        self.plays: list[ScoredPlay] = []
        self.runs = self.hits = 0
        self.half_innings: list[HalfInning] = []
        self.ejections: list[tuple[int, Ejection]] = []
        self.out_of_turn: InputError | None = None
        # The plate appearance in progress.
        self.thrown = 0
        self.walk_goes_to: str | None = None
        self.strikeout_goes_to: str | None = None

    def note(self, event: Substitution | PlacedRunner | Ejection | Responsibility) -> None:
        match event:
            case Substitution():
                self._substitute(event)
            case Ejection():
                self.ejections.append((self.index - 1, event))
            case PlacedRunner():
                self._place(event)
            case Responsibility():
                if event.pitcher not in self.fielding.pitchers:
                    raise InputError(f"{event.pitcher} is charged with a runner but has not pitched")
                if runner := self.now.bases[self._base_index(event.base)]:
                    self._put(
                        event.base, Runner(runner.player, event.pitcher, runner.reached, runner.pinch_runner)
                    )

    @staticmethod
    def _base_index(base: Base) -> int:
        if not Base.FIRST <= base <= Base.THIRD:
            raise InputError("a runner must be on first, second or third")
        return base - 1

    def _put(self, base: int, runner: Runner) -> None:
        now, bases = self.now, list(self.now.bases)
        bases[base - 1] = runner
        self.now = Situation(now.outs, (bases[0], bases[1], bases[2]), now.away, now.home)

    def _place(self, event: PlacedRunner) -> None:
        if self.over or self.plays:
            raise InputError("an automatic runner can only begin a half-inning")
        if event.player not in self.batting.batters:
            raise InputError(
                f"the automatic runner {event.player} is not in the lineup of {self.batting.team.id}"
            )
        if self.now.bases[self._base_index(event.base)]:
            raise InputError(f"two runners are on {_BASE_NAMES[event.base]}")
        self._put(event.base, Runner(event.player, self.fielding.pitcher, None))

    def _substitute(self, event: Substitution) -> None:
        club = self.home if event.side is Side.HOME else self.away
        slot, mound = event.slot, club.fielders.get(_PITCHER)
        leaving = club.order.get(slot.order)
        club.enter(slot)
        if event.runs_for:
            if club is self.fielding or not self._run_for(event.runs_for, slot.player):
                raise InputError(f"{slot.player} runs for {event.runs_for}, who is not on base")
            order = club.batters[event.runs_for].order
            club.batters.setdefault(slot.player, Batter(order, False, [Position.PINCH_RUNNER]))
        elif club is self.fielding:
            if mound and slot.position is _PITCHER and slot.player != mound:
                self._relieve(mound, event)
        elif slot.order and leaving != slot.player:
            ran = self._run_for(leaving, slot.player)
            if not ran and event.strikes == 2 and slot.position is _PINCH_HITTER:
                self.strikeout_goes_to = self.strikeout_goes_to or leaving  # Rule 9.15(b).

    def _run_for(self, leaving: str | None, player: str) -> bool:
        for base, runner in enumerate(self.now.bases, 1):
            if runner and runner.player == leaving:
                self._put(base, Runner(player, runner.pitcher, runner.reached, True))
                return True
        return False

    def _relieve(self, leaving: str, event: Substitution) -> None:
        if event.pitches > self.thrown:
            self.fielding.pitchers[leaving].pitches += event.pitches - self.thrown
            self.thrown = event.pitches
        if (event.balls, event.strikes) in _BEHIND_IN_THE_COUNT:
            self.walk_goes_to = self.walk_goes_to or leaving
        if not self.plays and not self.thrown:
            # An automatic runner belongs to the pitcher who begins the inning.
            for base, runner in enumerate(self.now.bases, 1):
                if runner:
                    self._put(base, Runner(runner.player, event.slot.player, None, runner.pinch_runner))

    def play(self, play: Play) -> None:
        batting, fielding, before, outcome = self.batting, self.fielding, self.now, play.outcome
        if self.over or play.inning != self.inning or play.half is not self.half:
            raise InputError(self._misplaced(play))
        if play.batter not in batting.batters:
            raise InputError(f"the batter {play.batter} is not in the lineup of {batting.team.id}")
        pitcher = fielding.pitcher
        charged_pitcher = self.walk_goes_to if outcome in _WALKS else None
        charged_batter = self.strikeout_goes_to if outcome is _STRIKEOUT else None
        movements, runs, rbi = self._run_the_bases(play, charged_pitcher or pitcher)
        after = self.now

        mound = fielding.pitchers[pitcher]
        mound.outs += after.outs - before.outs
        if len(play.pitches) > self.thrown:
            mound.pitches += len(play.pitches) - self.thrown
            self.thrown = len(play.pitches)
        erring: tuple[str | None, ...] = ()
        if play.errors:
            fielding.errors += len(play.errors)
            erring = tuple(fielding.fielders.get(e.position) if e.position else None for e in play.errors)
        self.plays.append(
            ScoredPlay(
                self.index, self.at_bat, play, batting.side, pitcher, before, after, movements, runs, rbi,
                play.batter in batting.pinch_hitters, erring, charged_batter, charged_pitcher,
            )
        )  # fmt: skip
        self.index += 1
        if rbi:
            batting.batters[play.batter].rbi += rbi
        if outcome:
            if not play.pitches and outcome is not Outcome.INTENTIONAL_WALK:
                mound.pitches_known = False
            batter = batting.batters[charged_batter or play.batter]
            self._credit(play, outcome, batter, fielding.pitchers[charged_pitcher or pitcher])
            self._next_batter(play)
        if after.outs == 3 or self.over:
            self._end_half()

    def _misplaced(self, play: Play) -> str:
        ended = self.half_innings[-1] if self.half_innings and not self.plays else None
        if (
            ended
            and (ended.inning, ended.half) == (play.inning, play.half)
            and ended.plays[-1].after.outs == 3
        ):
            what = (
                "a fourth out"
                if any(advance.out for advance in play.advances)
                else "a play after the third out"
            )
            return f"{what} in the {play.half} of inning {play.inning}"
        if self.over:
            return "a play comes after the game is over"
        return (
            f"a play in the {play.half} of inning {play.inning} comes "
            f"with {self.now.outs} out in the {self.half} of inning {self.inning}"
        )

    def _run_the_bases(self, play: Play, pitcher: str) -> tuple[tuple[Movement, ...], int, int]:
        """Move the runners and set the new situation. Gives the movements, runs and runs batted in."""
        before, batting = self.now, self.batting
        batter = Runner(play.batter, pitcher, self.index) if play.outcome else None
        waiting = [batter, *before.bases, None]
        if before.bases != _EMPTY and play.outcome and len(self.fielding.pitchers) > 1:
            _pass_on_responsibility(play, waiting)
        outs, runs, rbi = before.outs, 0, 0
        movements, arriving = [], []
        for advance in play.advances:
            start = advance.start
            runner = waiting[start]
            if runner is None:
                raise InputError(_nobody_there(advance))
            waiting[start] = None
            movements.append(Movement(runner, advance))
            if advance.cause is _STOLEN_BASE:
                batting.batters[runner.player].sb += 1
            if advance.out:
                outs += 1
            elif advance.end == 4:
                runs += 1
                rbi += advance.rbi
                batting.batters[runner.player].r += 1
                self.fielding.pitchers[runner.pitcher].r += 1
            elif advance.end:
                arriving.append((advance.end, runner))
            else:
                raise InputError("a runner cannot end at the batter's box")
        if waiting[0]:
            raise InputError("the plate appearance ends with the batter neither out nor on base")
        if outs > 3:
            raise InputError(f"a fourth out in the {self.half} of inning {self.inning}")
        if runs:
            batting.runs += runs
            self.runs += runs
        if self.inning >= self.game.scheduled_innings:
            lead = self.last.runs - self.first.runs
            self.over = _is_over(self.inning, self.half, outs, lead, self.game.scheduled_innings)
        for base, runner in arriving:
            if waiting[base] and outs < 3 and not self.over:
                raise InputError(f"two runners are on {_BASE_NAMES[base]}")
            _arrive(waiting, base, runner)
        self.now = Situation(outs, (waiting[1], waiting[2], waiting[3]), self.away.runs, self.home.runs)
        return tuple(movements), runs, rbi

    def _credit(self, play: Play, outcome: Outcome, batter: Batter, pitcher: Pitcher) -> None:
        batter.pa += 1
        pitcher.faced += 1
        if outcome in _NO_AT_BAT:
            if outcome in _WALKS:
                batter.bb += 1
                pitcher.bb += 1
            elif outcome is _HIT_BY_PITCH:
                batter.hbp += 1
                pitcher.hbp += 1
            return
        if not play.marks or _SACRIFICES.isdisjoint(play.marks):
            batter.ab += 1
        elif Mark.SACRIFICE_FLY in play.marks:
            batter.sf += 1
        if outcome is _STRIKEOUT:
            batter.so += 1
            pitcher.so += 1
        elif bases := _HITS.get(outcome):
            self.hits += 1
            batter.h += 1
            pitcher.h += 1
            batter.doubles += bases == 2
            batter.triples += bases == 3
            batter.hr += bases == 4
            pitcher.hr += bases == 4

    def _next_batter(self, play: Play) -> None:
        club = self.batting
        due = club.order.get(club.due_up, play.batter)
        if due != play.batter and not self.game.out_of_turn and not self.out_of_turn:
            cause = f"{play.batter} bats when {due} is due up: a play is missing or repeated"
            self.out_of_turn = InputError(cause, line=play.line)
        club.due_up = club.due_up % max(club.places, 9) + 1
        club.pinch_hitters.discard(play.batter)
        self.at_bat += 1
        self.thrown, self.walk_goes_to, self.strikeout_goes_to = 0, None, None

    def _end_half(self) -> None:
        club, now = self.batting, self.now
        left = 3 - now.bases.count(None) if self.game.final or self.over or now.outs == 3 else 0
        self.half_innings.append(
            HalfInning(self.inning, self.half, club.side, tuple(self.plays), self.runs, self.hits, left)
        )
        club.line.append(self.runs)
        club.hits += self.hits
        club.left_on_base += left
        if self.plays[-1].play.outcome is None:
            self.at_bat += 1  # The batter begins anew in the next inning.
        self.inning, self.half = (
            (self.inning + 1, Half.TOP) if self.half is _BOTTOM else (self.inning, _BOTTOM)
        )
        self.batting, self.fielding = self.fielding, club
        self.now = Situation(0, _EMPTY, now.away, now.home)
        self.plays, self.runs, self.hits = [], 0, 0
        self.thrown, self.walk_goes_to, self.strikeout_goes_to = 0, None, None

    def close(self) -> Scorecard:
        game = self.game
        run_rule = game.final and not self.over and self._run_rule()
        if game.final and not (self.over or run_rule or (self.index and self._may_stop())):
            raise InputError(
                f"the game is cut short: it stops with {self.now.outs} out "
                f"in the {self.half} of inning {self.inning}"
            )
        if self.out_of_turn:
            raise self.out_of_turn
        if self.plays:
            self._end_half()
        if not game.final and (game.winning_pitcher or game.losing_pitcher or game.saving_pitcher):
            raise InputError("a pitcher is given a decision in a game that is not final")
        if not game.forfeit:
            self._check_decisions()
        away, home = self.away.box(game.earned_runs), self.home.box(game.earned_runs)
        return Scorecard(game, tuple(self.half_innings), away, home, tuple(self.ejections), run_rule)

    def _run_rule(self) -> bool:
        """The side behind has had all its turns at bat, and the lead is large enough."""
        game, lead, halves = self.game, self.last.runs - self.first.runs, len(self.half_innings)
        if game.forfeit or not (game.run_rule or game.softball) or abs(lead) < _RUN_RULE_LEAD:
            return False
        needed = _RUN_RULE_INNINGS if game.run_rule else _REGULATION_INNINGS
        if lead > 0:
            return halves >= 2 * needed - 1 and (self.half is _BOTTOM or not self.plays)
        return halves >= 2 * needed and self.half is not _BOTTOM and not self.plays

    def _may_stop(self) -> bool:
        """A called game must be official, and what is said of its pitchers must fit the plays."""
        game, clubs = self.game, (self.away, self.home)
        if game.forfeit or not game.called:
            return game.forfeit
        pitched = all(key in self.away.pitchers or key in self.home.pitchers for key in game.earned_runs)
        earned = all(
            sum(game.earned_runs.get(key, 0) for key in club.pitchers) <= opponent.runs
            for club, opponent in zip(clubs, reversed(clubs), strict=True)
        )
        needed = min(_REGULATION_INNINGS, game.scheduled_innings)
        halves = len(self.half_innings) + (self.last.runs >= self.first.runs)
        return pitched and earned and halves >= 2 * needed

    def _check_decisions(self) -> None:
        game = self.game
        loser, winner = sorted((self.away, self.home), key=lambda club: club.runs)
        for role, pitcher, club in (
            ("win", game.winning_pitcher, winner),
            ("loss", game.losing_pitcher, loser),
            ("save", game.saving_pitcher, winner),
        ):
            if pitcher and (pitcher not in club.pitchers or winner.runs == loser.runs):
                score = f"{game.away.id} {self.away.runs}, {game.home.id} {self.home.runs}"
                raise InputError(f"{pitcher} is given the {role}, which does not fit the plays ({score})")


def _nobody_there(advance: Advance) -> str:
    if advance.start is Base.BATTER:
        return "the batter runs although his plate appearance is not over"
    return f"a runner leaves {_BASE_NAMES[advance.start]}, but no runner is on that base"


def _arrive(bases: list[Runner | None], base: int, runner: Runner) -> None:
    """On the play that ends an inning or the game, scorers leave out the runners who were forced ahead."""
    ahead = bases[base]
    bases[base] = runner
    if ahead:
        free = [other for other in (1, 2, 3) if bases[other] is None]
        if not free:
            raise InputError(f"two runners are on {_BASE_NAMES[base]}")
        _arrive(bases, base + 1 if free[-1] > base else free[-1], ahead)


def _pass_on_responsibility(play: Play, runners: list[Runner | None]) -> None:
    """Rule 9.16(g): when the batter's ball puts out a pitcher's runner, the next man becomes his."""
    grounded = play.outcome is Outcome.OUT and play.trajectory is Trajectory.GROUND
    if not grounded and play.outcome not in (Outcome.FORCE_OUT, Outcome.FIELDERS_CHOICE):
        return
    for advance in sorted(play.advances, key=lambda advance: advance.start):
        retired = runners[advance.start]
        if advance.out and retired and (not grounded or advance.end == advance.start + 1):
            pitcher = retired.pitcher
            for base in reversed(range(advance.start)):
                if runner := runners[base]:
                    runners[base] = Runner(runner.player, pitcher, runner.reached, runner.pinch_runner)
                    pitcher = runner.pitcher
