"""The parts of the API's responses that are read, under the API's own names."""

import datetime
from typing import Annotated, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from perspective_nlg.baseball.game import Half, Side
from perspective_nlg.errors import InputError
from perspective_nlg.sources import require_shallow

T = TypeVar("T")
Number = Annotated[int, Meta(ge=0, le=10**9)]
Figure = Number | None
Text = Annotated[str, Meta(max_length=2000)]
Name = Annotated[str, Meta(max_length=200, pattern=r"^[^\x00-\x1f]*$")]
#: The place in the batting order, then two digits that count the men who held it before.
BattingOrder = Annotated[str, Meta(pattern=r"^[0-9]{1,4}$")]
BaseName = Literal["1B", "2B", "3B", "4B", "score"] | None


class Part(Struct, frozen=True, rename="camel", gc=False):
    """Fields that are not declared are passed over."""


class Pair(Part, Generic[T], frozen=True):
    away: T
    home: T

    def of(self, side: Side) -> T:
        return self.home if side is Side.HOME else self.away


class Reference(Part, frozen=True):
    id: Number
    full_name: Name = ""


class Coded(Part, frozen=True):
    code: Name = ""


class Standing(Part, frozen=True):
    wins: Figure = None
    losses: Figure = None


class Club(Part, frozen=True):
    id: Number
    name: Name
    team_name: Name = ""
    club_name: Name = ""
    abbreviation: Name = ""
    record: Standing = Standing()


class Location(Part, frozen=True):
    city: Name = ""
    state_abbrev: Name = ""


class Venue(Part, frozen=True):
    id: Number = 0
    name: Name = ""
    location: Location = Location()


class State(Part, frozen=True):
    coded_game_state: Name


class Fixture(Part, frozen=True):
    pk: Number
    type: Name
    double_header: Name = "N"
    game_number: Annotated[int, Meta(ge=0, le=3)] = 1


class Dates(Part, frozen=True):
    official_date: datetime.date | None = None
    original_date: datetime.date | None = None
    resume_date: datetime.date | None = None
    day_night: Name = ""


class Biography(Part, frozen=True):
    last_name: Name = ""
    use_last_name: Name = ""


class GameInfo(Part, frozen=True):
    attendance: Figure = None
    game_duration_minutes: Figure = None


class GameData(Part, frozen=True):
    game: Fixture
    datetime: Dates
    status: State
    teams: Pair[Club]
    players: dict[str, Biography] = {}
    venue: Venue = Venue()
    game_info: GameInfo = GameInfo()


class Details(Part, frozen=True):
    event_type: Name | None = None
    description: Text = ""
    code: Name = ""


class Count(Part, frozen=True):
    balls: Number = 0
    strikes: Number = 0


class HitData(Part, frozen=True):
    trajectory: Name = ""
    location: Name = ""
    total_distance: Annotated[float, Meta(ge=0, le=10**4)] | None = None


class PlayEvent(Part, frozen=True):
    details: Details = Details()
    type: Name = ""
    is_pitch: bool = False
    count: Count | None = None
    hit_data: HitData | None = None
    player: Reference | None = None
    position: Coded = Coded()
    batting_order: BattingOrder | None = None
    base: Literal[1, 2, 3] = 2


class Movement(Part, frozen=True):
    start: BaseName = None
    end: BaseName = None
    out_base: BaseName = None
    is_out: bool | None = None


class LegDetails(Part, frozen=True):
    runner: Reference
    play_index: int
    event_type: Name | None = None
    responsible_pitcher: Reference | None = None
    is_scoring_event: bool = False
    rbi: bool = False
    earned: bool = False


class Credit(Part, frozen=True):
    credit: Name
    position: Coded = Coded()


class Leg(Part, frozen=True):
    """One of `runners`: a man may have several on one play."""

    movement: Movement
    details: LegDetails
    credits: tuple[Credit, ...] = ()


class About(Part, frozen=True):
    inning: Number
    half_inning: Half
    is_complete: bool = True


class Matchup(Part, frozen=True):
    batter: Reference


class AtBat(Part, frozen=True):
    """One of `allPlays`: all that happened while a man was at bat, whether or not he finished."""

    result: Details
    about: About
    matchup: Matchup
    play_events: tuple[PlayEvent, ...] = ()
    runners: tuple[Leg, ...] = ()


class Plays(Part, frozen=True):
    all_plays: tuple[AtBat, ...] = ()


class Totals(Part, frozen=True):
    runs: Figure = None
    hits: Figure = None
    errors: Figure = None
    left_on_base: Figure = None


class SideBySide(Pair[Totals], frozen=True):
    away: Totals = Totals()
    home: Totals = Totals()
    num: Number = 0


class LineScore(Part, frozen=True):
    scheduled_innings: Number = 9
    innings: tuple[SideBySide, ...] = ()
    teams: SideBySide = SideBySide()


class Line(Part, frozen=True):
    """A batting or a pitching line, for the game or the season."""

    at_bats: Figure = None
    runs: Figure = None
    hits: Figure = None
    doubles: Figure = None
    triples: Figure = None
    home_runs: Figure = None
    rbi: Figure = None
    base_on_balls: Figure = None
    strike_outs: Figure = None
    stolen_bases: Figure = None
    outs: Figure = None
    innings_pitched: Annotated[str, Meta(pattern=r"^[0-9]{1,4}\.[012]$")] | None = None
    earned_runs: Figure = None
    wins: Figure = None
    losses: Figure = None
    saves: Figure = None


class Stats(Part, frozen=True):
    batting: Line = Line()
    pitching: Line = Line()


class Player(Part, frozen=True):
    person: Reference
    batting_order: BattingOrder | None = None
    position: Coded = Coded()
    all_positions: tuple[Coded, ...] = ()
    stats: Stats = Stats()
    season_stats: Stats = Stats()


class Squad(Part, frozen=True):
    players: dict[str, Player] = {}
    pitchers: tuple[Number, ...] = ()


class BoxScore(Part, frozen=True):
    teams: Pair[Squad] = Pair(Squad(), Squad())


class Decisions(Part, frozen=True):
    winner: Reference | None = None
    loser: Reference | None = None
    save: Reference | None = None


class LiveData(Part, frozen=True):
    plays: Plays = Plays()
    linescore: LineScore = LineScore()
    boxscore: BoxScore = BoxScore()
    decisions: Decisions = Decisions()


class Feed(Part, frozen=True):
    game_data: GameData
    live_data: LiveData = LiveData()


class Entrant(Part, frozen=True):
    team: Club


class Listing(Part, frozen=True):
    """A game in a schedule."""

    game_pk: Number
    game_type: Name
    status: State
    teams: Pair[Entrant]
    double_header: Name = "N"
    game_number: Annotated[int, Meta(ge=0, le=3)] = 1
    day_night: Name = ""
    venue: Venue = Venue()


class Day(Part, frozen=True):
    date: datetime.date
    games: tuple[Listing, ...] = ()


class Schedule(Part, frozen=True):
    dates: tuple[Day, ...]


def decode(text: str, kind: type[T], source: str) -> T:
    require_shallow(text, source)
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError as error:
        raise InputError(f"not a valid Stats API {kind.__name__.lower()}: {error}", source) from None
    except msgspec.DecodeError as error:
        raise InputError(f"not valid JSON, or cut short: {error}", source) from None
