"""Builds frames and rules from the parse tree of frames.lark."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from lark import Token

from perspective_nlg.errors import LibraryError, Place, suggestion
from perspective_nlg.knowledge.expressions import Expression, Selection
from perspective_nlg.knowledge.language import ExpressionBuilder
from perspective_nlg.realization.frames import (
    CLAUSE,
    Aggregation,
    Branch,
    Cue,
    Elision,
    Frame,
    Group,
    Join,
    Listing,
    NounSlot,
    Perfect,
    Piece,
    Preposing,
    Referring,
    Slot,
    Template,
    Text,
    Variant,
    VerbSlot,
)
from perspective_nlg.realization.structure import Trait

Traits = frozenset[Trait]
Choice = TypeVar("Choice", bound=StrEnum)


@dataclass(frozen=True, slots=True)
class _Spanned:
    piece: Piece
    first: Token
    last: Token


class FrameBuilder(ExpressionBuilder):
    def frame(
        self, name: Token, parameters: tuple[str, ...], form: Token | None, _: Token, *body: Any
    ) -> Frame:
        return _frame(str(name), str(form or CLAUSE), parameters, body, self.at(name))

    def refer(self, name: Token, variable: Token, traits: Traits | None, _: Token, *body: Any) -> Referring:
        return Referring(
            _frame(str(name), CLAUSE, (variable[1:],), body, self.at(name)), traits or frozenset()
        )

    def only(self, template: Template) -> Template:
        return template

    def let(self, variable: Token, expression: Expression) -> dict[str, Expression]:
        return {variable[1:]: expression}

    def variant(self, keyword: Token, *rest: Any) -> Group:
        *test, traits, template = rest
        first = Variant(None, traits or frozenset(), template, self.at(keyword))
        return Group(test[0] if test else None, (first,))

    def alternative(self, keyword: Token, *rest: Any) -> Variant:
        *_, test, traits, template = rest
        return Variant(test, traits or frozenset(), template, self.at(keyword))

    def tags(self, *names: Token) -> Traits:
        return frozenset(self._one_of(Trait, name) for name in names)

    def phrase(self, *items: _Spanned) -> Template:
        return tuple(
            (item.piece, at > 0 and items[at - 1].last.end_pos == item.first.start_pos)
            for at, item in enumerate(items)
        )

    def word(self, token: Token) -> _Spanned:
        return _Spanned(Text(str(token)), token, token)

    def verb(self, token: Token) -> _Spanned:
        choices = tuple(tuple(choice.split()) for choice in token[1:-1].split("|"))
        if not all(choices):
            raise LibraryError("a verb is missing here", self.at(token))
        return _Spanned(VerbSlot(choices, self.at(token)), token, token)

    def noun(self, first: Token, template: Template, last: Token) -> _Spanned:
        return _Spanned(NounSlot(template, self.at(first)), first, last)

    def slot(self, first: Token, expression: Expression, role: Token | None, last: Token) -> _Spanned:
        return _Spanned(Slot(expression, str(role or ""), self.at(first)), first, last)

    def branch(self, first: Token, *rest: Any) -> _Spanned:
        *_, test, yes, no, last = rest
        return _Spanned(Branch(test, yes, no or ()), first, last)

    def attempt(self, first: Token, template: Template, last: Token) -> _Spanned:
        return _Spanned(Branch(None, template, ()), first, last)

    def listing(self, first: Token, selection: Selection, template: Template, last: Token) -> _Spanned:
        return _Spanned(Listing(selection, template), first, last)

    def names(self, *names: Token) -> tuple[str, ...]:
        return tuple(map(str, names))

    def about(self, text: Token) -> str:
        return " ".join(text[1:-1].split())

    def aggregate(
        self, name: Token, relations: tuple[str, ...], about: str | None, *rest: Any
    ) -> Aggregation:
        *tests, how, form, connective = rest
        join = self._one_of(Join, how)
        if bool(form) != (join in (Join.AFTER, Join.BEFORE, Join.APPOSITION)):
            raise LibraryError(
                "`after`, `before` and `apposition` name a form; no other join does", self.at(how)
            )
        text = connective[1:-1] if connective else ""
        return Aggregation(
            str(name), relations, about or "", tuple(tests), join, str(form or ""), text, self.at(name)
        )

    def tense(self, name: Token, _: str | None, *rest: Any) -> Perfect:
        *tests, tense = rest
        if tense != "perfect":
            raise LibraryError("the only tense that a rule can choose is `perfect`", self.at(tense))
        return Perfect(str(name), tuple(tests), self.at(name))

    def cue(self, name: Token, relations: tuple[str, ...], _: str | None, *rest: Any) -> Cue:
        *tests, connective = rest
        return Cue(str(name), relations, tuple(tests), connective[1:-1], self.at(name))

    def elide(self, name: Token, roles: tuple[str, ...], _: str | None) -> Elision:
        return Elision(str(name), roles, self.at(name))

    def prepose(self, name: Token, roles: tuple[str, ...], _: str | None, *tests: Expression) -> Preposing:
        return Preposing(str(name), roles, tests, self.at(name))

    def _one_of(self, choices: type[Choice], token: Token) -> Choice:
        try:
            return choices(token)
        except ValueError:
            cause = f"{str(token)!r} is not one of {', '.join(choices)}{suggestion(token, choices)}"
            raise LibraryError(cause, self.at(token)) from None


def _frame(name: str, form: str, parameters: tuple[str, ...], body: tuple[Any, ...], place: Place) -> Frame:
    lets: list[tuple[str, Expression]] = []
    groups: list[Group] = []
    for line in body:
        if isinstance(line, str):
            continue  # The frame's description, which is for its readers.
        if isinstance(line, dict):
            lets += line.items()
        elif isinstance(line, Group):
            groups.append(line)
        elif not isinstance(line, Variant):
            groups.append(Group(None, (Variant(None, frozenset(), line, place),)))
        elif groups:
            groups[-1] = Group(groups[-1].test, (*groups[-1].variants, line))
        else:
            raise LibraryError("an `or` line follows an `if`, `else` or `say` line", line.place)
    return Frame(name, form, parameters, tuple(lets), tuple(groups), place)
