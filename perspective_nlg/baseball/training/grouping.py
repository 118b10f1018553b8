"""Fits grouping weights from the order in which articles tell their at-bats.

A group of n scores its weight n - 1 times: once for each pair of neighbours. So a value's weight is the log
of how much oftener two at-bats that share it are neighbours than two of opposing teams are. A pair counts
only towards its strongest value. Groups are told heaviest first, so the weight is then scaled by how early
such neighbours come, and by how much more of the articles that team gets than its share of the scoring
plays.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from perspective_nlg.baseball.training.archive import Writer
from perspective_nlg.planning.ordering import ANY, Shared, Table, Weights, name_of, shareable, weight_of

STANCES = {Writer.NEUTRAL: "neutral", Writer.WINNER: "winners", Writer.LOSER: "losers"}
#: How many pairs of neighbours count as much as the weight that is shrunk towards.
_PRIOR = 10
#: A team's own entry needs so many articles, and must differ from the shared weight by so much.
_ARTICLES, _DIFFERENCE = 3, 0.3


@dataclass(frozen=True, slots=True)
class Telling:
    """The features of an article's at-bats, in order of first mention. A neutral one has no `team`.

    `scoring` has the features of the game's scoring plays, told or not.
    """

    writer: Writer
    team: str
    at_bats: Sequence[Mapping[str, str]]
    scoring: Sequence[Mapping[str, str]] = ()


@dataclass(frozen=True, slots=True)
class _Pair:
    """`chance` is that of being neighbours in a random order. `place` in the article is from 0 to 1."""

    names: frozenset[Shared]
    neighbours: bool
    chance: float
    place: float


def _pairs(tellings: Sequence[Telling], players: bool) -> Iterator[_Pair]:
    for telling in tellings:
        size = len(telling.at_bats)
        for (at, one), (later, other) in combinations(enumerate(telling.at_bats), 2):
            common = {feature: value for feature, value in one.items() if other.get(feature) == value}
            within_team = [shared for shared in shareable(common) if "team" in dict(shared)]
            names = {tuple((f, ANY if f in ("inning", "player") else v) for f, v in s) for s in within_team}
            names |= {shared for shared in within_team if players and "player" in dict(shared)}
            yield _Pair(frozenset(names), later == at + 1, 2 / size, (at + later + 1) / 2 / size)


def _lift(pairs: Sequence[_Pair]) -> float:
    return (sum(one.neighbours for one in pairs) + 1) / (sum(one.chance for one in pairs) + 1)


def _share(team: str, plays: Iterable[Mapping[str, str]]) -> float:
    teams = [play.get("team") for play in plays]
    return (teams.count(team) + 1) / (len(teams) + 2)


def _emphasis(team: str, tellings: Sequence[Telling]) -> float:
    told = sum(_share(team, one.at_bats) for one in tellings)
    return told / sum(_share(team, one.scoring) for one in tellings)


def _fit(tellings: Sequence[Telling], prior: Table, players: bool = False) -> Table:
    pairs = list(_pairs(tellings, players))
    apart, table = _lift([one for one in pairs if not one.names]), dict(prior)
    teams = {dict(name)["team"] for one in pairs for name in one.names}
    emphasis = {team: _emphasis(team, tellings) for team in teams}
    while pairs := [one for one in pairs if one.names]:
        holders: dict[Shared, list[_Pair]] = defaultdict(list)
        for pair in pairs:
            for name in pair.names:
                holders[name].append(pair)
        for name, held in holders.items():
            places = [one.place for one in held if one.neighbours]
            early = 2 * (1 - (sum(places) + 0.5) / (len(places) + 1))
            seen = early * emphasis[dict(name)["team"]] * math.log(_lift(held) / apart)
            evidence = max(len(places), sum(one.chance for one in held))
            table[name] = round((evidence * seen + _PRIOR * weight_of(name, prior)) / (evidence + _PRIOR), 1)
        strongest = max(sorted(holders), key=lambda one: _lift(holders[one]))
        pairs = [one for one in pairs if strongest not in one.names]
    return table


def fit_grouping(tellings: Sequence[Telling], prior: Weights | None) -> Weights:
    """With no `prior`, winners and losers are shrunk towards what the two have in common."""
    sided = {} if prior else _fit([one for one in tellings if one.team], {})
    stances = {
        stance: _fit(
            [one for one in tellings if one.writer is writer],
            prior.of(stance) if prior else {} if writer is Writer.NEUTRAL else sided,
        )
        for writer, stance in STANCES.items()
    }
    teams = dict(prior.teams) if prior else {}
    for team in sorted({one.team for one in tellings if one.team}):
        own = [one for one in tellings if one.team == team]
        if len(own) >= _ARTICLES:
            tables = [stances[STANCES[one.writer]] for one in own]
            names = {name for table in tables for name in table}
            shared = {name: sum(weight_of(name, table) for table in tables) / len(own) for name in names}
            fitted = _fit(own, shared, players=True)
            teams[team.casefold()] = {
                name: weight
                for name, weight in fitted.items()
                if abs(weight - weight_of(name, shared)) >= _DIFFERENCE
            }
    return Weights(
        {name: {k: w for k, w in table.items() if w > 0} for name, table in stances.items()}, teams
    )


def grouping_toml(weights: Weights) -> str:
    lines = ["# What each side groups its at-bats by, in a retelling. docs/learning.md gives the format."]
    teams = {f"teams.{json.dumps(team.upper())}": table for team, table in weights.teams.items() if table}
    for heading, table in {**weights.stances, **teams}.items():
        ranked = sorted(table.items(), key=lambda item: (-item[1], item[0]))
        lines += ["", f"[{heading}]", *(f"{json.dumps(name_of(name))} = {weight}" for name, weight in ranked)]
    return "\n".join(lines) + "\n"
