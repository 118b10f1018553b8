"""Builds expressions from their parse trees."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from lark import Token

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge.base import Node, Row, Value, gathered, members
from perspective_nlg.knowledge.expressions import (
    FUNCTIONS,
    Call,
    Constant,
    Definition,
    Expression,
    Kind,
    Scope,
    Selection,
    Use,
    Variable,
    bare_names,
    for_each,
    perhaps,
    uses_of,
)
from perspective_nlg.knowledge.syntax import Builder


def _lazy(operands: Sequence[Expression]) -> tuple[Use, ...]:
    return operands[0].uses + perhaps(uses_of(*operands[1:]))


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
            test.uses + perhaps(uses_of(yes, no), one & other),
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

        return Expression(evaluate, selection.uses + for_each(name, uses_of(giving)))
