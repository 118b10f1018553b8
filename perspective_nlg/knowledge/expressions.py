"""The expression language of operators and frames: paths through the knowledge base, tests and arithmetic.

What the knowledge base lacks is None. It spreads through paths and arithmetic, and fails every ordering.
"""

import operator
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from perspective_nlg.errors import LibraryError, Place
from perspective_nlg.knowledge.base import Row, Value, gathered, members, natural_order

#: How many values, rows and calls one scope may work through. A real story takes thousands.
MAX_STEPS = 500_000


class Kind(StrEnum):
    VARIABLE = "variable"
    PROPERTY = "property"
    CLASS = "class"
    FUNCTION = "function"
    TEXT = "text"


class Use(NamedTuple):
    """A name that an expression relies on, for checking a library before it runs.

    A function's `arguments` name those that are bare variables, and are "" for the others; it is `sure` if
    it is called whenever the expression is worked out. A text's one argument is the variable that it is
    compared with.
    """

    kind: Kind
    name: str
    place: Place
    arguments: tuple[str, ...] = ()
    sure: bool = True


@dataclass(frozen=True, slots=True)
class Expression:
    evaluate: Callable[[Row, "Scope"], Value]
    uses: tuple[Use, ...] = ()


@dataclass(frozen=True, slots=True)
class Variable(Expression):
    name: str = ""


@dataclass(frozen=True, slots=True)
class Constant(Expression):
    value: Value = None


@dataclass(frozen=True, slots=True)
class Call(Expression):
    """A name with arguments: a function, or else a goal, a message or a frame."""

    name: str = ""
    arguments: tuple[Expression, ...] = ()
    place: Place = field(default=Place(""))


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    parameters: tuple[str, ...]
    body: Expression
    place: Place
    description: str = ""


@dataclass(frozen=True, slots=True)
class Selection:
    """`?x in SOURCE where TEST best N by WORTH in order of KEY`; all but the source may be left out."""

    variable: str
    place: Place
    source: Expression | None
    test: Expression | None = None
    best: tuple[Expression, Expression] | None = None
    order: Expression | None = None

    def rows(self, row: Row, scope: "Scope") -> list[Row]:
        assert self.source
        found = members(self.source.evaluate(row, scope))
        return self.sift([{**row, self.variable: one} for one in found], row, scope)

    def sift(self, rows: list[Row], outer: Row, scope: "Scope") -> list[Row]:
        scope.spend(len(rows), self.place)
        test, order = self.test, self.order
        if test:
            rows = [row for row in rows if test.evaluate(row, scope)]
        if self.best:
            limit, worth = self.best
            ranked = sorted(range(len(rows)), key=lambda at: _key(worth, rows[at], scope), reverse=True)
            rows = [rows[at] for at in sorted(ranked[: max(0, int(_key(limit, outer, scope)[0]))])]
        return sorted(rows, key=lambda row: _key(order, row, scope)) if order else rows

    @property
    def uses(self) -> tuple[Use, ...]:
        limit, worth = self.best or (None, None)
        return uses_of(self.source, limit) + for_each(self.variable, uses_of(self.test, worth, self.order))


def _key(expression: Expression, row: Row, scope: "Scope") -> tuple[float, str]:
    return natural_order(expression.evaluate(row, scope) or 0)


def _over_known(function: Callable[[list[Value]], Value]) -> Callable[..., Value]:
    def apply(*values: Value) -> Value:
        known: list[Value] = []
        for value in values:
            known += members(value)
        return function(known) if known else None

    return apply


#: Each built-in function, with the number of its arguments (None for any).
FUNCTIONS: dict[str, tuple[Callable[..., Value], int | None]] = {
    "true": (lambda: True, 0),
    "false": (lambda: False, 0),
    "nothing": (lambda: None, 0),
    "known": (lambda value: value is not None, 1),
    "count": (lambda value: len(members(value)), 1),
    "abs": (lambda value: None if value is None else abs(value), 1),
    "floor": (lambda value: None if value is None else int(value // 1), 1),
    "round": (lambda value, places: None if value is None else round(value, places), 2),
    "sum": (lambda value: sum(members(value)), 1),
    "min": (_over_known(min), None),
    "max": (_over_known(max), None),
    "first": (_over_known(operator.itemgetter(0)), None),
    "last": (_over_known(operator.itemgetter(-1)), None),
    "distinct": (_over_known(lambda values: gathered(list(dict.fromkeys(values)))), None),
}


@dataclass(slots=True)
class Scope:
    """What any expression can see: the request's variables, the library's definitions, and functions."""

    variables: Mapping[str, Value]
    definitions: Mapping[str, Definition]
    functions: Mapping[str, Callable[..., Value]] = field(default_factory=dict)
    #: What `inputs_of` has given for these definitions.
    inputs: dict[str, tuple[str, ...] | None] = field(default_factory=dict)
    _answers: dict[tuple[Value, ...], Value] = field(default_factory=dict)
    steps: int = field(default=0, init=False)

    def varied(
        self, variables: Mapping[str, Value], functions: Mapping[str, Callable[..., Value]] | None = None
    ) -> "Scope":
        """A scope with more variables, or other values for them, that shares this one's answers."""
        merged = {**self.variables, **variables}
        return Scope(merged, self.definitions, functions or {}, self.inputs, self._answers)

    def spend(self, steps: int, place: Place) -> None:
        """Work is bounded by a count and not by time, so that every machine refuses the same library."""
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise LibraryError(f"the story takes more than {MAX_STEPS:,} steps; narrow this", place)

    def call(self, name: str, arguments: Sequence[Value]) -> Value:
        """A definition is worked out once for its arguments and the variables that it reads."""
        definition = self.definitions.get(name)
        if definition is None:
            return (self.functions.get(name) or FUNCTIONS[name][0])(*arguments)
        if name not in self.inputs:
            self.inputs[name] = inputs_of(definition, self.definitions)
        inputs = self.inputs[name]
        key = (name, *arguments, *map(self.variables.get, inputs)) if inputs else (name, *arguments)
        if key in self._answers:
            return self._answers[key]
        self.spend(1, definition.place)
        names = definition.parameters  # Most have one, and `zip` would take as long as the rest.
        row = {names[0]: arguments[0]} if len(names) == 1 else dict(zip(names, arguments, strict=True))
        value = definition.body.evaluate(row, self)
        if inputs is not None:
            self._answers[key] = value
        return value


def inputs_of(definition: Definition, definitions: Mapping[str, Definition]) -> tuple[str, ...] | None:
    """The scope's variables that its value depends on; None if it depends on the scope's functions."""
    variables: set[str] = set()
    pending, seen = [definition], {definition.name}
    for one in pending:
        for use in one.body.uses:
            if use.kind is Kind.VARIABLE and use.name not in one.parameters:
                variables.add(use.name)
            elif use.kind is Kind.FUNCTION and use.name in definitions:
                pending += [] if use.name in seen else [definitions[use.name]]
                seen.add(use.name)
            elif use.kind is Kind.FUNCTION and use.name not in FUNCTIONS:
                return None
    return tuple(variables)


def uses_of(*parts: Expression | Selection | None) -> tuple[Use, ...]:
    return sum([part.uses for part in parts if part], ())


def bare_names(arguments: Iterable[Expression]) -> tuple[str, ...]:
    return tuple(one.name if type(one) is Variable else "" for one in arguments)


def perhaps(uses: Iterable[Use], always: Collection[str] = ()) -> tuple[Use, ...]:
    """The uses of a part that may be skipped."""
    return tuple(
        use._replace(sure=False) if use.kind is Kind.FUNCTION and use.sure and use.name not in always else use
        for use in uses
    )


def for_each(variable: str, uses: Iterable[Use]) -> tuple[Use, ...]:
    """The uses of a part that is worked out for each value of its own variable, as seen from outside."""
    return perhaps(
        use._replace(arguments=("",) * len(use.arguments)) if variable in use.arguments else use
        for use in uses
        if use.kind is not Kind.VARIABLE or use.name != variable
    )
