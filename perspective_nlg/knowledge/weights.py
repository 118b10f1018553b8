"""Learned content selection: how likely a writer is to tell an event, from the library's own features.

The log-odds are a weighted sum of the event's features, and of the mean likelihood of the events in each of
its ties. Tied events therefore settle together, by a few rounds of mean-field inference.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter, mul
from pathlib import Path
from typing import Annotated, Self, cast

import msgspec

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge.base import Node, Row, Value, members
from perspective_nlg.knowledge.expressions import Definition, Expression, Kind, Scope, Use
from perspective_nlg.knowledge.files import LibraryFile

SELECTION = "selection.toml"
#: The definition that the file adds, and the one that names the column for a story.
LIKELIHOOD, WRITER = "likelihood", "writer"
#: How the names of the weighted definitions start.
FEATURE, TIE = "news-", "tie-"
ROUNDS = 4

_Weights = dict[str, tuple[Annotated[float, msgspec.Meta(ge=-1000, le=1000)], ...]]


class Weights(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each feature and tie, by its name less the prefix, with a weight for each of the `writers`."""

    writers: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    features: _Weights = {}
    ties: _Weights = {}


@dataclass(frozen=True, slots=True)
class Observed:
    """An event's features, and the events in each of its ties."""

    features: list[float]
    ties: list[list[Node]]


def observe(
    event: Node, features: Sequence[Definition], ties: Sequence[Definition], scope: Scope
) -> Observed:
    values = [one.body.evaluate(dict.fromkeys(one.parameters, event), scope) or 0 for one in features]
    for one, value in zip(features, values, strict=True):
        if not isinstance(value, int | float):
            raise LibraryError(f"{one.name} is {value!r} for {event!r}, not a number", one.place)
    tied = (members(scope.call(one.name, [event])) for one in ties)
    return Observed(values, [[one for one in others if type(one) is Node] for others in tied])


@dataclass(frozen=True, slots=True, eq=False)
class Selector:
    """`subject` names the one variable that features see, so that a subject's stories can share them."""

    weights: Weights
    subject: str
    file: LibraryFile

    @classmethod
    def read(cls, path: Path, subject: str) -> Self:
        file = LibraryFile.read(path)
        weights = file.convert(file.toml(), Weights)
        for table, rows in (("features", weights.features), ("ties", weights.ties)):
            for name, row in rows.items():
                if len(row) != len(weights.writers):
                    cause = f"{name} needs one weight for each of {', '.join(weights.writers)}"
                    raise file.unread(cause, file.key(table, name))
        return cls(weights, subject, file)

    @property
    def definition(self) -> Definition:
        def evaluate(row: Row, scope: Scope) -> Value:
            return self.likelihood(row["event"], scope) if type(row["event"]) is Node else None

        key = self.file.key
        place = key("writers")
        uses = (
            Use(Kind.FUNCTION, WRITER, place),
            *(
                Use(Kind.FUNCTION, FEATURE + one, key("features", one), ("event",))
                for one in self.weights.features
            ),
            *(Use(Kind.FUNCTION, TIE + one, key("ties", one), ("event",)) for one in self.weights.ties),
        )
        return Definition(LIKELIHOOD, ("event",), Expression(evaluate, uses), place)

    def likelihood(self, event: Node, scope: Scope) -> float:
        """Rounded, so that it is the same on every machine."""
        return round(self._chance(event, ROUNDS, self._column(scope), scope), 3)

    def reasons(self, event: Node, scope: Scope) -> list[tuple[str, float]]:
        """The description of each feature or tie that applies, and the log-odds that it adds, falling."""
        column = self._column(scope)
        terms = *self._own(event, column, scope), *self._tied(event, ROUNDS, column, scope)
        named = (one.description or one.name for group in self._definitions(scope) for one in group)
        return sorted((pair for pair in zip(named, terms, strict=True) if pair[1]), key=lambda pair: -pair[1])

    def _column(self, scope: Scope) -> int:
        writer = scope.call(WRITER, [])
        if writer not in self.weights.writers:
            raise LibraryError(f"there are no weights for the writer {writer!r}", self.file.key("writers"))
        return self.weights.writers.index(writer)

    def _definitions(self, scope: Scope) -> tuple[list[Definition], list[Definition]]:
        known = scope.definitions
        return [known[FEATURE + one] for one in self.weights.features], [
            known[TIE + one] for one in self.weights.ties
        ]

    def _observed(self, event: Node, scope: Scope) -> Observed:
        if self not in event.memo:
            root = scope.variables[self.subject]
            if (self, Scope) not in root.memo:
                root.memo[self, Scope] = (
                    *self._definitions(scope),
                    Scope({self.subject: root}, scope.definitions, inputs=scope.inputs),
                )
            event.memo[self] = observe(event, *root.memo[self, Scope])
        return cast(Observed, event.memo[self])

    def _own(self, event: Node, column: int, scope: Scope) -> Iterator[float]:
        return map(
            mul,
            self._observed(event, scope).features,
            map(itemgetter(column), self.weights.features.values()),
        )

    def _tied(self, event: Node, rounds: int, column: int, scope: Scope) -> Iterator[float]:
        for row, others in zip(self.weights.ties.values(), self._observed(event, scope).ties, strict=True):
            chances = [
                self._chance(one, rounds - 1, column, scope) for one in others if rounds and row[column]
            ]
            yield row[column] * sum(chances) / (len(chances) or 1)

    def _chance(self, event: Node, rounds: int, column: int, scope: Scope) -> float:
        key, memo = (self, column, rounds), event.memo
        if key not in memo:
            if (self, column) not in memo:
                memo[self, column] = sum(self._own(event, column, scope))
            odds = memo[self, column] + sum(self._tied(event, rounds, column, scope))
            memo[key] = (1 + math.tanh(odds / 2)) / 2
        return cast(float, memo[key])
