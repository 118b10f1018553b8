"""Puts the events of a retelling in groups and in order, by a domain's features and its grouping weights."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, groupby, product
from pathlib import Path
from typing import Annotated

import msgspec

from perspective_nlg.errors import LibraryError, Place, suggestion
from perspective_nlg.knowledge.base import Node, Value, gathered, members
from perspective_nlg.knowledge.expressions import Definition, Expression, Scope
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.planning.grouping import best_grouping

#: A definition whose name starts so gives one feature of an event.
_FEATURE = "grouping-"
#: What operators and frames can ask about an event's group, with the number of arguments.
FUNCTIONS = {"group-of": 1, "grouped-by": 1}
#: In a weight's name, the value that stands for each value of its feature.
ANY = ""

#: One feature with its value, or two in alphabetical order.
Shared = tuple[tuple[str, str], ...]
Table = dict[Shared, float]
_Written = dict[str, Annotated[float, msgspec.Meta(ge=-1000, le=1000)]]


class Order(StrEnum):
    PERSPECTIVE = "perspective"
    ARTICLE = "article"
    CHRONOLOGICAL = "chronological"


class _WeightsFile(msgspec.Struct, forbid_unknown_fields=True):
    neutral: _Written = {}
    winners: _Written = {}
    losers: _Written = {}
    teams: dict[str, _Written] = {}


@dataclass(frozen=True, slots=True)
class Weights:
    """domain/NAME/grouping.toml; docs/learning.md gives its format."""

    stances: Mapping[str, Table]
    teams: Mapping[str, Table]

    @classmethod
    def read(cls, path: Path, features: Collection[str]) -> "Weights":
        file = LibraryFile.read(path)
        tables = msgspec.structs.asdict(file.convert(file.toml(), _WeightsFile))
        teams = {
            team.casefold(): _table(one, features, file, "teams", team)
            for team, one in tables.pop("teams").items()
        }
        return cls({stance: _table(one, features, file, stance) for stance, one in tables.items()}, teams)

    def of(self, stance: str, team: str = "") -> Table:
        return self.stances.get(stance, {}) | self.teams.get(team.casefold(), {})


def _table(written: Mapping[str, float], features: Collection[str], file: LibraryFile, *keys: str) -> Table:
    table: Table = {}
    for name, weight in written.items():
        try:
            shared = shared_named(name, features)
            if shared in table:
                raise ValueError("this table already has a weight for it")
        except ValueError as error:
            raise LibraryError(f"{name!r}: {error}", file.key(*keys, name)) from None
        table[shared] = weight
    return table


def shared_named(name: str, features: Collection[str]) -> Shared:
    """Reads a weight's name, such as "player & team=our". Raises ValueError."""
    parts = [part.partition("=") for part in name.casefold().split("&")]
    values = {feature.strip(): value.strip() for feature, _, value in parts}
    for feature in values.keys() - set(features):
        raise ValueError(f"a feature is one of {', '.join(features)}{suggestion(feature, features)}")
    if any(sign and not value.strip() for _, sign, value in parts):
        raise ValueError("there is no value after =")
    if len(parts) > min(2, len(values)):
        raise ValueError("a weight is for one feature, or for two different ones")
    return tuple(sorted(values.items()))


def name_of(shared: Shared) -> str:
    return " & ".join(feature if value == ANY else f"{feature}={value}" for feature, value in shared)


def feature_names(definitions: Mapping[str, Definition]) -> list[str]:
    return sorted(
        name.removeprefix(_FEATURE)
        for name, one in definitions.items()
        if name.startswith(_FEATURE) and len(one.parameters) == 1
    )


def features_of(event: Node, scope: Scope) -> dict[str, str]:
    """An event's features, as the scope's side sees them. An individual is known by its id."""
    found = {feature: scope.call(_FEATURE + feature, [event]) for feature in feature_names(scope.definitions)}
    return {
        feature: str((value.get("id") or value.iri) if type(value) is Node else value).casefold()
        for feature, value in found.items()
        if value is not None
    }


def shareable(features: Mapping[str, str]) -> list[Shared]:
    """Each pair of an event's feature values, and each alone."""
    return [one for size in (2, 1) for one in combinations(sorted(features.items()), size)]


def weight_of(shared: Shared, table: Table) -> float:
    """The entry that names the most of these values; of two that name as many, the heavier."""
    names = product(*(((feature, value), (feature, ANY)) for feature, value in shared))
    found = [(sum(value != ANY for _, value in name), table[name]) for name in names if name in table]
    return max(found)[1] if found else 0


@dataclass(frozen=True, slots=True)
class Segment:
    """Events that are told together. `by` is the features that group them, and is empty for singles."""

    events: tuple[Node, ...]
    by: tuple[str, ...]


def arrange(events: Sequence[Node], order: Order, weights: Weights, scope: Scope) -> list[Segment]:
    """`events` are in the article's order."""
    features = {event: features_of(event, scope) for event in events}
    events = events if order is Order.ARTICLE else _by_time(events)
    if order is not Order.PERSPECTIVE:
        by = tuple(members(scope.call("baseline-features", [])))
        return list(_joined(list(_runs(events, features, by)), lambda event: None, tuple))
    side = scope.variables.get("side")
    table = weights.of(scope.call("stance", []), str(side.get("id") or "") if side else "")
    items = [{one: weight_of(one, table) for one in shareable(features[event])} for event in events]
    segments = [
        Segment(tuple(events[at] for at in group.items), tuple(feature for feature, _ in group.value or ()))
        for group in best_grouping(items)
    ]
    return list(_joined(segments, lambda event: features[event].get("team"), _by_time))


def _by_time(events: Sequence[Node]) -> tuple[Node, ...]:
    return tuple(sorted(events, key=lambda event: event.get("index") or 0))


def _runs(
    events: Sequence[Node], features: Mapping[Node, Mapping[str, str]], by: tuple[str, ...]
) -> Iterator[Segment]:
    """The baselines move nothing: only neighbours that share all of `by` are a group."""
    for values, found in groupby(events, lambda event: [features[event].get(name) for name in by]):
        run = tuple(found)
        yield Segment(run, by if all(values) and len(run) > 1 else ())


def _joined(
    segments: list[Segment], key: Callable[[Node], object], ordered: Callable[[list[Node]], tuple[Node, ...]]
) -> Iterator[Segment]:
    """Neighbouring singles with the same key are told together, so as not to make a paragraph each."""
    for (by, _), found in groupby(segments, lambda one: (one.by, key(one.events[0]))):
        run = list(found)
        yield from run if by else [Segment(ordered([event for one in run for event in one.events]), ())]


def functions(segments: Sequence[Segment]) -> dict[str, Definition]:
    """`FUNCTIONS`, for one story."""
    found = {event: segment for segment in segments for event in segment.events}

    def function(name: str, part: Callable[[Segment], Sequence[Value]]) -> Definition:
        body = Expression(lambda row, _: gathered(list(part(found.get(row["event"], Segment((), ()))))))
        return Definition(name, ("event",), body, Place("planner"))

    both = function("group-of", lambda one: one.events), function("grouped-by", lambda one: one.by)
    return {one.name: one for one in both}
