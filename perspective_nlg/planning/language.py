"""Builds operators from the parse tree of plan.lark."""

from dataclasses import dataclass
from typing import Any

from lark import Token

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge import sparql
from perspective_nlg.knowledge.expressions import Call, Expression, Selection
from perspective_nlg.knowledge.language import ExpressionBuilder
from perspective_nlg.planning.operators import (
    Condition,
    Depth,
    Each,
    Fact,
    History,
    Let,
    MessageType,
    Operator,
    Part,
    Pattern,
    Relation,
    Role,
    Test,
    Unit,
)

_DEPTHS = {
    **dict.fromkeys(("mentions", "mentioned"), Depth.MENTION),
    **dict.fromkeys(("tells", "told"), Depth.TELL),
    **dict.fromkeys(("details", "detailed"), Depth.DETAIL),
}


@dataclass(frozen=True, slots=True)
class _Setting:
    keyword: str
    value: Any


def _prose(token: Token | None) -> str:
    return " ".join(token[1:-1].split()) if token else ""


class PlanBuilder(ExpressionBuilder):
    def relation(self, name: Token, description: Token | None) -> Relation:
        return Relation(str(name), _prose(description), self.at(name))

    def message(
        self, name: Token, parameters: tuple[str, ...], description: Token | None, words: Token, *facts: Fact
    ) -> MessageType:
        return MessageType(
            str(name), parameters, _prose(description), int(float(words)), facts, self.at(name)
        )

    def conveyance(self, depth: Token, fact: tuple[str, Expression]) -> Fact:
        return Fact(_DEPTHS[depth], *fact)

    def fact(self, aspect: Token | None, subject: Expression) -> tuple[str, Expression]:
        return str(aspect or ""), subject

    def _keyword(self, token: Token) -> Token:
        return token

    aspect = depth = role = optional = inform = _keyword

    def operator(
        self, name: Token, goal: Token, parameters: tuple[str, ...], description: Token | None, *clauses: Any
    ) -> Operator:
        settings = {}
        for clause in clauses:
            if isinstance(clause, _Setting):
                if clause.keyword in settings:
                    raise LibraryError(
                        f"{name} has more than one `{clause.keyword}` line; keep one", self.at(name)
                    )
                settings[clause.keyword] = clause.value
        return Operator(
            name=str(name),
            goal=str(goal),
            parameters=parameters,
            description=_prose(description),
            conditions=tuple(clause for clause in clauses if isinstance(clause, Condition)),
            history=tuple(clause for clause in clauses if isinstance(clause, History)),
            utility=settings.get("utility"),
            unit=settings.get("as"),
            headline=settings.get("headline"),
            parts=tuple(clause for clause in clauses if isinstance(clause, Part)),
            place=self.at(name),
        )

    def when(self, token: Token) -> Pattern:
        return Pattern(str(token), tuple(sparql.variables(token)), self.at(token))

    def test(self, keyword: Token, expression: Expression) -> Test:
        return Test(expression, self.at(keyword))

    def let(self, variable: Token, expression: Expression) -> Let:
        return Let(variable[1:], expression)

    def pick(self, selection: Selection) -> Selection:
        return selection

    def history(self, keyword: Token, depth: Token, fact: tuple[str, Expression]) -> History:
        return History(keyword == "once", Fact(_DEPTHS[depth], *fact))

    def claim(self, fact: tuple[str, Expression]) -> History:
        return History(False, Fact(Depth.TELL, *fact), claimed=True)

    def utility(self, expression: Expression) -> _Setting:
        return _Setting("utility", expression)

    def unit(self, _: Token, name: Token) -> _Setting:
        return _Setting("as", Unit(name))

    def headline(self, call: Call) -> _Setting:
        return _Setting("headline", call)

    def part(
        self,
        role: Token,
        optional: Token | None,
        relation: Token | None,
        each: Each | None,
        inform: Token | None,
        call: Call,
    ) -> Part:
        if role == Role.SATELLITE and not relation:
            raise LibraryError(
                "a satellite needs its relation, as in `satellite elaboration: ...`", self.at(role)
            )
        place = self.at(relation or role)
        return Part(Role(role), bool(optional), str(relation or ""), each, bool(inform), call, place)

    def each(self, source: Selection | Each) -> Each:
        return source if isinstance(source, Each) else Each(source)

    def matches(self, variable: Token, pattern: Token, *clauses: Any) -> Each:
        return Each(Selection(variable[1:], self.at(variable), None, *clauses), self.when(pattern))
