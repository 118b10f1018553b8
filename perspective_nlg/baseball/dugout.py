"""One side during a game: who is in its lineup, and their figures so far."""

from dataclasses import dataclass, field

from perspective_nlg.baseball.game import (
    Game,
    Position,
    Side,
    Slot,
)
from perspective_nlg.baseball.scorecard import (
    BattingLine,
    PitchingLine,
    TeamBox,
)
from perspective_nlg.errors import InputError

# Looking a member up on its enum is slow, and these are needed on every play.
_PITCHER, _PINCH_HITTER = Position.PITCHER, Position.PINCH_HITTER


@dataclass(slots=True)
class Batter:
    order: int
    starter: bool
    positions: list[Position] = field(default_factory=list)
    pa: int = 0
    ab: int = 0
    r: int = 0
    h: int = 0
    doubles: int = 0
    triples: int = 0
    hr: int = 0
    rbi: int = 0
    bb: int = 0
    so: int = 0
    hbp: int = 0
    sb: int = 0
    sf: int = 0


@dataclass(slots=True)
class Pitcher:
    outs: int = 0
    faced: int = 0
    h: int = 0
    r: int = 0
    bb: int = 0
    so: int = 0
    hr: int = 0
    hbp: int = 0
    pitches: int = 0
    pitches_known: bool = True


class Dugout:
    def __init__(self, side: Side, game: Game) -> None:
        team = game.team(side)
        self.side, self.team = side, team
        self.names = {player.id: player.name for player in team.players}
        self.order: dict[int, str] = {}
        self.fielders: dict[Position, str] = {}
        self.pinch_hitters: set[str] = set()
        self.batters: dict[str, Batter] = {}
        self.pitchers: dict[str, Pitcher] = {}
        self.due_up = 1
        self.runs = self.hits = self.errors = self.left_on_base = 0
        self.line: list[int] = []
        for slot in team.lineup:
            if slot.order in self.order and (slot.order or not game.softball):
                raise InputError(f"{team.id} has two starters at place {slot.order} of the batting order")
            self.enter(slot, starter=True)
        self.places = max(self.order, default=0)
        whole = self.places >= 9 and len(self.order.keys() - {0}) == self.places
        if game.final and not (whole and self.pitchers):
            raise InputError(f"the starting lineup of {team.id} needs nine batters and a pitcher")

    @property
    def pitcher(self) -> str:
        if _PITCHER not in self.fielders:
            raise InputError(f"{self.team.id} has no pitcher")
        return self.fielders[_PITCHER]

    def enter(self, slot: Slot, starter: bool = False) -> None:
        player, position = slot.player, slot.position
        if player not in self.names:
            raise InputError(f"{player} is not among the players of {self.team.id}")
        self.order[slot.order] = player
        if position:
            self.fielders[position] = player
        if position is _PITCHER and player not in self.pitchers:
            self.pitchers[player] = Pitcher()
        if position is _PINCH_HITTER:
            self.pinch_hitters.add(player)
        elif not starter:
            self.pinch_hitters.discard(player)
        if slot.order and player not in self.batters:
            self.batters[player] = Batter(slot.order, starter)
        if position and player in self.batters and position not in self.batters[player].positions:
            self.batters[player].positions.append(position)

    def box(self, earned_runs: dict[str, int]) -> TeamBox:
        names = self.names
        batters = [
            BattingLine(
                key, names[key], b.order, b.starter, tuple(b.positions),
                b.pa, b.ab, b.r, b.h, b.doubles, b.triples, b.hr, b.rbi, b.bb, b.so, b.hbp, b.sb, b.sf,
            )
            for key, b in sorted(self.batters.items(), key=lambda item: item[1].order)
        ]  # fmt: skip
        pitchers = [
            PitchingLine(
                key, names[key], p.outs, p.faced, p.h, p.r, earned_runs.get(key, None if p.r else 0),
                p.bb, p.so, p.hr, p.hbp, p.pitches if p.pitches_known and p.pitches else None,
            )
            for key, p in self.pitchers.items()
        ]  # fmt: skip
        totals = (self.runs, self.hits, self.errors, self.left_on_base)
        return TeamBox(self.team.id, *totals, tuple(self.line), tuple(batters), tuple(pitchers))
