"""The ways that two clauses can become one. Each keeps everything that both say, or gives None."""

import itertools
from collections.abc import Collection

from msgspec.structs import replace

from perspective_nlg.knowledge.base import Node
from perspective_nlg.realization.structure import (
    COMMA,
    Clause,
    Coordination,
    Form,
    Noun,
    Phrase,
    Reference,
    Trait,
    Verb,
    walk,
    with_verbs,
    words,
)


def _extended(clause: Clause, *items: Phrase) -> Clause:
    """Add to the end, which is inside the last clause if the sentence has several."""
    last = clause.predicate[-1]
    if isinstance(last, Clause):
        return replace(clause, predicate=(*clause.predicate[:-1], _extended(last, *items)))
    return replace(clause, predicate=sum(items, clause.predicate))


def last_clause(clause: Clause) -> Clause:
    last = clause.predicate[-1]
    return last_clause(last) if isinstance(last, Clause) else clause


def _plain(clause: Clause) -> bool:
    return not any(item == COMMA or isinstance(item, Clause) for item in walk(clause.predicate))


def _members(phrase: Phrase, conjunction: str) -> tuple[Phrase, ...]:
    first = phrase[0]
    if len(phrase) == 1 and isinstance(first, Coordination) and first.conjunction == conjunction:
        return first.members
    return (phrase,)


def _same_subject(first: Clause, second: Clause) -> bool:
    return second.agent is not None and first.agent is second.agent and len(second.subject) == 1


def _has_object(clause: Clause) -> bool:
    """Whether the predicate is one affirmative verb and a noun phrase, with no verb after them."""
    verb, *rest = clause.predicate
    plain = not any(isinstance(item, Verb) for item in walk(rest))
    return isinstance(verb, Verb) and not verb.negated and bool(rest) and isinstance(rest[0], Noun) and plain


def subjects(first: Clause, second: Clause, conjunction: str, distributive: str) -> Clause | None:
    """ "A singled" and "B singled to tie it". With an object, `distributive` keeps it one for each."""
    size = len(first.predicate)
    verb, rest = first.predicate[0], second.predicate[size:]
    coordinated = _members(first.subject, conjunction) + _members(second.subject, conjunction)
    if isinstance(verb, Verb) and distributive and verb.adverb == distributive:
        verb = replace(verb, adverb="")
    if (
        not isinstance(verb, Verb)
        or second.front
        or not _plain(first)
        or (verb, *first.predicate[1:]) != second.predicate[:size]
        or (rest and rest[0] != COMMA and not (isinstance(rest[0], Verb) and rest[0].form is not Form.FINITE))
        or not all(len(one) == 1 and isinstance(one[0], Reference) for one in coordinated)
        or len(set(coordinated)) < len(coordinated)
    ):
        return None
    if any(isinstance(item, Noun) or getattr(item, "number", None) for item in walk(first.predicate)):
        # What "A and B" did together, they did not each do.
        singly = len(coordinated) == 2 or (first.predicate[0] != verb and second.agent is not None)
        if rest or verb.adverb or not distributive or not singly:
            return None
        verb = replace(verb, adverb=distributive)
    return Clause(first.front, (Coordination(coordinated, conjunction),), (verb, *second.predicate[1:]))


def predicates(first: Clause, second: Clause, conjunction: str) -> Clause | None:
    """ "A singled" and "A scored"."""
    perfect = {
        item.perfect and not item.present
        for item in walk((first, second))
        if isinstance(item, Verb) and item.form is Form.FINITE
    }
    if not _same_subject(first, second) or second.front or not _plain(first) or len(perfect) > 1:
        return None
    if first.predicate[0] == second.predicate[0] and all(_has_object(one) for one in (first, second)):
        objects = _members(first.predicate[1:], conjunction) + _members(second.predicate[1:], conjunction)
        return replace(first, predicate=(first.predicate[0], Coordination(objects, conjunction)))
    both = _members(first.predicate, conjunction) + _members(second.predicate, conjunction)
    return replace(first, predicate=(Coordination(both, conjunction),))


def non_finite(
    first: Clause, second: Clause, form: Form, connective: str, events: Collection[Node]
) -> Clause | None:
    """The second loses its subject, which is the first's or else the event that the first tells."""
    understood = _same_subject(last_clause(first), second) or (
        second.agent in events and len(second.subject) == 1
    )
    verbs = [item for item in walk(second.predicate) if isinstance(item, Verb) and item.form is Form.FINITE]
    if not understood or second.front or any(verb.perfect or verb.negated for verb in verbs):
        return None
    return _extended(
        first, words(connective), with_verbs(second.predicate, lambda verb: replace(verb, form=form))
    )


def relative(first: Clause, second: Clause) -> Clause | None:
    """The second, about someone whom the first names, becomes "who ..."."""
    if second.agent is None or second.front or len(second.subject) > 1 or not _plain(second):
        return None
    aside = Clause((), (Reference(second.agent, Trait.RELATIVE),), second.predicate)
    return apposition(first, second.agent, (aside,))


def apposition(first: Clause, host: Node | None, aside: Phrase) -> Clause | None:
    """Set `aside` between commas after `host`, which must be the subject or the last thing named."""
    if host is None:
        return None
    subject, last = first.subject[0], first.predicate[-1]
    if isinstance(last, Clause) and (inner := apposition(last, host, aside)):
        return replace(first, predicate=(*first.predicate[:-1], inner))
    if first.agent is host and len(first.subject) == 1 and isinstance(subject, Reference):
        return replace(first, subject=(replace(subject, anchored=True), COMMA, *aside, COMMA))
    if isinstance(last, Reference) and last.entity is host and not last.possessive:
        return replace(
            first, predicate=(*first.predicate[:-1], replace(last, anchored=True), COMMA, *aside, COMMA)
        )
    return None


def clauses(first: Clause, second: Clause, connective: str) -> Clause:
    """ "A singled, and B homered"."""
    return _extended(first, words(connective), (second,))


def series(first: Clause, second: Clause, conjunction: str) -> Clause | None:
    """ "A doubled, and B singled" and "C homered": "A doubled, B singled and C homered"."""
    *head, last = first.predicate
    if not isinstance(last, Clause) or tuple(head[-1:]) != words(conjunction) or second.front:
        return None
    head = head[:-2] if head[-2:-1] == [COMMA] else head[:-1]
    return replace(first, predicate=(*head, COMMA, clauses(last, second, conjunction)))


def subordinate(first: Clause, second: Clause, connective: str) -> Clause | None:
    """ "After A singled, B homered"."""
    if first.front or second.front:
        return None
    return replace(second, front=(*words(connective), first, COMMA))


def after(first: Clause, phrase: Phrase, connective: str) -> Clause:
    return _extended(first, words(connective), phrase)


def before(phrase: Phrase, second: Clause) -> Clause | None:
    return None if second.front else replace(second, front=(*phrase, COMMA))


def preposed(clause: Clause, roles: Collection[str]) -> Clause | None:
    """The first reference in one of `roles` moves to the front, if that changes no meaning."""
    verb, *rest = clause.predicate
    own = itertools.takewhile(lambda item: not isinstance(item, Clause | Verb), rest)
    moved = [item for item in own if isinstance(item, Reference) and item.role in roles]
    others = {item for item in walk(clause.predicate) if isinstance(item, Reference) and item.role in roles}
    if clause.front or not isinstance(verb, Verb) or not moved or len(others) > 1:
        return None
    rest.remove(moved[0])
    return Clause((moved[0], COMMA), clause.subject, (verb, *rest))
