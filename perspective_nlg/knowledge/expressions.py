"""The expression language of operators and frames: paths through the knowledge base, tests and arithmetic.

What the knowledge base lacks is None. It spreads through paths and arithmetic, and fails every ordering.
"""

import operator
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from lark import Token

from perspective_nlg.errors import LibraryError, Place
from perspective_nlg.knowledge.base import Node, Row, Value, gathered, members, natural_order
from perspective_nlg.knowledge.syntax import Builder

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
        return uses_of(self.source, limit) + _for_each(self.variable, uses_of(self.test, worth, self.order))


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


def _perhaps(uses: Iterable[Use], always: Collection[str] = ()) -> tuple[Use, ...]:
    """The uses of a part that may be skipped."""
    return tuple(
        use._replace(sure=False) if use.kind is Kind.FUNCTION and use.sure and use.name not in always else use
        for use in uses
    )


def _for_each(variable: str, uses: Iterable[Use]) -> tuple[Use, ...]:
    """The uses of a part that is worked out for each value of its own variable, as seen from outside."""
    return _perhaps(
        use._replace(arguments=("",) * len(use.arguments)) if variable in use.arguments else use
        for use in uses
        if use.kind is not Kind.VARIABLE or use.name != variable
    )


def _lazy(operands: Sequence[Expression]) -> tuple[Use, ...]:
    return operands[0].uses + _perhaps(uses_of(*operands[1:]))


def _compared(left: Expression, right: Expression) -> tuple[Use, ...]:
    if type(left) is not Variable:
        return uses_of(left, right)
    return left.uses + tuple(
        use._replace(arguments=(left.name,)) if use.kind is Kind.TEXT else use for use in right.uses
    )


def _divide(left: Value, right: Value) -> Value:
    return left / right if right else None


_BINARY: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class ExpressionBuilder(Builder):
    """Turns the parse tree of expression.lark into closures."""

    def definition(
        self, name: Token, names: tuple[str, ...] | None, prose: Token | None, body: Expression
    ) -> Definition:
        return Definition(str(name), names or (), body, self.at(name), " ".join((prose or "")[1:-1].split()))

    def parameters(self, *names: Token) -> tuple[str, ...]:
        for at, name in enumerate(names):
            if name in names[:at]:
                raise LibraryError(f"two parameters are called {name}; rename one", self.at(name))
        return tuple(name[1:] for name in names)

    def number(self, token: Token) -> Expression:
        value = float(token) if "." in token else int(token)
        return Constant(lambda row, scope: value, (), value)

    def string(self, token: Token) -> Expression:
        value = token[1:-1]
        return Constant(lambda row, scope: value, (Use(Kind.TEXT, value, self.at(token)),), value)

    def variable(self, token: Token) -> Expression:
        name = token[1:]
        return Variable(
            lambda row, scope: row[name] if name in row else scope.variables.get(name),
            (Use(Kind.VARIABLE, name, self.at(token)),),
            name,
        )

    def follow(self, start: Expression, token: Token) -> Expression:
        name, evaluate = token[1:], start.evaluate
        variable = start.name if type(start) is Variable else None
        use = Use(Kind.PROPERTY, name.removeprefix("^"), self.at(token))

        def follow(row: Row, scope: Scope) -> Value:
            value = row[variable] if variable in row else evaluate(row, scope)
            if type(value) is Node:
                return value.get(name)
            if value is None:
                return None
            ends = [members(one.get(name)) for one in members(value) if type(one) is Node]
            scope.spend(sum(map(len, ends)), use.place)
            return gathered([end for several in ends for end in several])

        return Expression(follow, (*start.uses, use))

    def call(self, token: Token, *arguments: Expression) -> Call:
        name, place = str(token), self.at(token)
        operands = [argument.evaluate for argument in arguments]
        built_in = FUNCTIONS[name][0] if name in FUNCTIONS else None

        def evaluate(row: Row, scope: Scope) -> Value:
            values = []
            for operand in operands:  # Before Python 3.12, a comprehension costs a call.
                values.append(operand(row, scope))
            try:
                if built_in and name not in scope.definitions:
                    return built_in(*values)
                return scope.call(name, values)
            except TypeError:
                raise LibraryError(f"{name} cannot take {', '.join(map(repr, values))}", place) from None
            except RecursionError:
                raise LibraryError(f"{name} calls itself without end", place) from None

        uses = Use(Kind.FUNCTION, name, place, bare_names(arguments)), *uses_of(*arguments)
        return Call(evaluate, uses, name, arguments, place)

    def binary(self, left: Expression, sign: Token, right: Expression) -> Expression:
        first, second, uses = left.evaluate, right.evaluate, _compared(left, right)
        fixed = right.value if type(right) is Constant else None
        if sign == "=" and fixed is not None:
            return Expression(lambda row, scope: first(row, scope) == fixed, uses)
        if sign == "=":
            return Expression(lambda row, scope: first(row, scope) == second(row, scope), uses)
        if sign == "!=":
            return Expression(lambda row, scope: first(row, scope) != second(row, scope), uses)
        apply, place = _BINARY[sign], self.at(sign)

        def evaluate(row: Row, scope: Scope) -> Value:
            a, b = first(row, scope), second(row, scope) if fixed is None else fixed
            try:
                if type(a) is tuple or type(b) is tuple:
                    raise TypeError
                return None if a is None or b is None else apply(a, b)
            except TypeError:
                raise LibraryError(
                    f"{sign} needs one number on each side, not {a!r} and {b!r}", place
                ) from None

        return Expression(evaluate, uses)

    def minus(self, sign: Token, operand: Expression) -> Expression:
        return self.binary(Expression(lambda row, scope: 0), sign, operand)

    def instance(self, subject: Expression, token: Token) -> Expression:
        name, evaluate = str(token), subject.evaluate
        return Expression(
            lambda row, scope: type(value := evaluate(row, scope)) is Node and name in value.classes,
            (*subject.uses, Use(Kind.CLASS, name, self.at(token))),
        )

    def not_instance(self, subject: Expression, token: Token) -> Expression:
        return self.negated(self.instance(subject, token))

    def member(self, one: Expression, many: Expression) -> Expression:
        return Expression(
            lambda row, scope: one.evaluate(row, scope) in members(many.evaluate(row, scope)),
            _compared(one, many),
        )

    def negated(self, operand: Expression) -> Expression:
        return Expression(lambda row, scope: not operand.evaluate(row, scope), operand.uses)

    def conjunction(self, *operands: Expression) -> Expression:
        tests = [operand.evaluate for operand in operands]

        def evaluate(row: Row, scope: Scope) -> bool:
            for test in tests:  # noqa: SIM110 - a generator costs twice as much here
                if not test(row, scope):
                    return False
            return True

        return Expression(evaluate, _lazy(operands))

    def disjunction(self, *operands: Expression) -> Expression:
        def evaluate(row: Row, scope: Scope) -> Value:
            for operand in operands:
                if value := operand.evaluate(row, scope):
                    break
            return value

        return Expression(evaluate, _lazy(operands))

    def choice(self, test: Expression, yes: Expression, no: Expression) -> Expression:
        one, other = (
            {use.name for use in side.uses if use.kind is Kind.FUNCTION and use.sure} for side in (yes, no)
        )
        return Expression(
            lambda row, scope: (yes if test.evaluate(row, scope) else no).evaluate(row, scope),
            test.uses + _perhaps(uses_of(yes, no), one & other),
        )

    def best(self, limit: Expression, worth: Expression) -> tuple[Expression, Expression]:
        return limit, worth

    def selection(self, variable: Token, *clauses: Any) -> Selection:
        return Selection(variable[1:], self.at(variable), *clauses)

    def selected(self, selection: Selection, giving: Expression | None) -> Expression:
        name = selection.variable

        def evaluate(row: Row, scope: Scope) -> Value:
            values: list[Value] = []
            for one in selection.rows(row, scope):
                values += members(giving.evaluate(one, scope) if giving else one[name])
            return gathered(values)

        return Expression(evaluate, selection.uses + _for_each(name, uses_of(giving)))
