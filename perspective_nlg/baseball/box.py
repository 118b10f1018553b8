"""The box score and line score, as data, as rows of strings and as text."""

from operator import attrgetter
from typing import NamedTuple

from perspective_nlg.baseball.game import Game, Half, Position, Side
from perspective_nlg.baseball.scorecard import BattingLine, Scorecard, TeamBox

_POSITIONS = dict(
    zip(Position, ("p", "c", "1b", "2b", "3b", "ss", "lf", "cf", "rf", "dh", "ph", "pr"), strict=True)
)
_BATTING = ("ab", "r", "h", "hr", "rbi", "bb", "so")
_batting_figures = attrgetter(*_BATTING)
_PITCHING = ("h", "r", "er", "bb", "so")

Row = tuple[str, ...]


class Table(NamedTuple):
    """The first column holds names and the others figures."""

    header: Row
    rows: tuple[Row, ...]


class BoxTables(NamedTuple):
    """Each pair has the side that batted first before the other."""

    line_score: Table
    batting: tuple[Table, Table]
    pitching: tuple[Table, Table]


def box_json(card: Scorecard) -> dict[str, object]:
    game = card.game
    return {
        "game": game.id,
        **({} if game.final else {"status": game.status.value, "stands": stands(card)}),
        "away": _side_json(card.away),
        "home": _side_json(card.home),
        "notice": game.notice,
    }


def stands(card: Scorecard) -> str:
    """Where a game that is not final stands, such as "In progress: top of inning 7, 1 out"."""
    status = card.game.status.replace("_", " ").capitalize()
    if not card.half_innings:
        return status
    last = card.half_innings[-1]
    outs = last.plays[-1].after.outs
    if outs == 3:
        return f"{status}: {'middle' if last.half is Half.TOP else 'end'} of inning {last.inning}"
    return f"{status}: {last.half} of inning {last.inning}, {outs} out"


def _side_json(box: TeamBox) -> dict[str, object]:
    return {
        **{key: getattr(box, key) for key in ("team", "runs", "hits", "errors", "left_on_base")},
        "line": list(box.line),
        "batters": [{key: getattr(line, key) for key in ("id", "name", *_BATTING)} for line in box.batters],
        "pitchers": [
            {key: getattr(line, key) for key in ("id", "name", "outs", *_PITCHING)} for line in box.pitchers
        ],
    }


def box_tables(card: Scorecard) -> BoxTables:
    first = Side.HOME if card.game.home_bats_first else Side.AWAY
    return BoxTables(
        _line_score(card, (first, first.other)),
        (_batting(card, first), _batting(card, first.other)),
        (_pitching(card, first), _pitching(card, first.other)),
    )


def box_text(card: Scorecard) -> str:
    """A heading, the tables in aligned columns, and the source's notice."""
    game, tables = card.game, box_tables(card)
    details = (str(game.date or ""), game.park.name if game.park else "", game.id)
    heading = f"{_name(game, Side.AWAY)} at {_name(game, Side.HOME)}\n{', '.join(filter(None, details))}"
    shown = (tables.line_score, *tables.batting, *tables.pitching) if card.half_innings else ()
    blocks = [
        heading if game.final else f"{heading}\n{stands(card)}",
        *(table_text(table) for table in shown if table.rows),
        game.notice,
    ]
    return "\n\n".join(filter(None, blocks))


def table_text(table: Table) -> str:
    rows = (table.header, *table.rows)
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    layout = "  ".join([f"%-{first}s", *[f"%{width}s" for width in others]])
    return "\n".join([(layout % row).rstrip() for row in rows])


def _name(game: Game, side: Side) -> str:
    team = game.team(side)
    return f"{team.city} {team.nickname}".strip() or ("Home" if side is Side.HOME else "Visitors")


def _line_score(card: Scorecard, sides: tuple[Side, Side]) -> Table:
    innings = max(len(card.away.line), len(card.home.line))
    rows = []
    for side in sides:
        box = card.box(side)
        unplayed = ("x" if card.game.final else "-") * (innings - len(box.line))
        cells = (*box.line, *unplayed, box.runs, box.hits, box.errors)
        rows.append((_name(card.game, side), *map(str, cells)))
    return Table(("", *map(str, range(1, innings + 1)), "R", "H", "E"), tuple(rows))


def _batting(card: Scorecard, side: Side) -> Table:
    lines = card.box(side).batters
    rows = [
        (_batter(card.game, line), *map(str, _batting_figures(line)))
        for line in lines
        if line.name or line.pa or line.r
    ]
    totals = ("Totals", *(str(sum(map(attrgetter(key), lines))) for key in _BATTING))
    return Table((_name(card.game, side), *map(str.upper, _BATTING)), (*rows, totals))


def _batter(game: Game, line: BattingLine) -> str:
    positions = "-".join(_POSITIONS[position] for position in line.positions)
    return (
        f"{line.name or 'Not named'} {positions.replace('dh', 'dp') if game.softball else positions}".strip()
    )


def _pitching(card: Scorecard, side: Side) -> Table:
    game = card.game
    decisions = {game.winning_pitcher: " (W)", game.losing_pitcher: " (L)", game.saving_pitcher: " (S)"}
    rows = tuple(
        (
            line.name + decisions.get(line.id, ""),
            f"{line.outs // 3}.{line.outs % 3}",
            *("-" if getattr(line, key) is None else str(getattr(line, key)) for key in _PITCHING),
        )
        for line in card.box(side).pitchers
        if line.name
    )
    return Table((_name(game, side), "IP", *map(str.upper, _PITCHING)), rows)
