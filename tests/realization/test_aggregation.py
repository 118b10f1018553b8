"""Aggregation never loses or changes a fact: what a reader gets from a joined sentence is what went in."""

import itertools
from collections import namedtuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perspective_nlg.errors import Place
from perspective_nlg.planning.candidates import Task
from perspective_nlg.planning.operators import Depth, MessageType, Operator, Role, Unit
from perspective_nlg.planning.tree import Branch, Conveyed, Message, Span
from perspective_nlg.realization import joins
from perspective_nlg.realization.aggregation import Aggregator
from perspective_nlg.realization.discourse import Discourse
from perspective_nlg.realization.filling import Filler
from perspective_nlg.realization.structure import (
    COMMA,
    Clause,
    Coordination,
    Form,
    Noun,
    Reference,
    Verb,
    Word,
)
from perspective_nlg.realization.style import Style
from tests import toy
from tests.realization.english import LEXICON, grammar

#: Predicates, with a gap for the mark of a participle.
PREDICATES = {
    "works": "<{}work>",
    "leaves": "<{}leave> {{?mon as time}}",
    "beats": "<{}beat> {{?cy}}",
    "wins-cup": "<{}win> [a cup]",
    "wins-pie": "<{}win> [two pie]",
    "no-cup": "<{}not win> [a cup]",
    "no-pie": "<{}not win> [a pie]",
    "had-won": "<{}had win> [a cup]",
}
FORMS = {"": "{?a} ", " as aside": "", " as rider": "with {?a} ", " as lead-in": "with {?a} "}
GRAMMAR = grammar(
    "".join(
        f"frame {name}(?a){form}: {lead}{predicate.format('-ing ' if form else '')}\n"
        for name, predicate in PREDICATES.items()
        for form, lead in FORMS.items()
        if not form or name in ("works", "wins-cup")
    )
)
RELATIONS = sorted({relation for rule in GRAMMAR.aggregations for relation in rule.relations})
ANN, BOB, CY, SPRINT, MILE = map(toy.node, ("ann", "bob", "cy", "sprint", "mile"))
CONNECTIVES = {COMMA, *map(Word, ("and", "but", "after", "with"))}

Proposition = namedtuple("Proposition", "subject verb complements")


class Reader:
    """Reads propositions from a structure, as a reader would.

    In "A and B worked to win a cup", B is `certain` to have won it, and that A did is left `open`.
    """

    def __init__(self, *clauses):
        self.certain, self.open = set(), set()
        for clause in clauses:
            self.clause(clause)

    def clause(self, clause, host=None):
        head = clause.subject[0]
        if isinstance(head, Coordination):
            subjects = [member[0].entity for member in head.members]
        else:
            subjects = [host if head.role == "relative" else head.entity]
        fronted = [item for item in clause.front if getattr(item, "role", "") == "time"]
        self.phrase([item for item in clause.front if item not in fronted], subjects)
        self.phrase(clause.subject[1:], subjects, subjects[-1])
        self.phrase([clause.predicate[0], *fronted, *clause.predicate[1:]], subjects)

    def phrase(self, items, subjects, host=None):
        items = list(items)
        while items:
            item = items.pop(0)
            if isinstance(item, Verb):
                complements = list(itertools.takewhile(is_complement, items))
                del items[: len(complements)]
                self.state(subjects, item, complements)
                if complements and isinstance(complements[-1], Reference):
                    host = complements[-1].entity
                    if getattr(complements[-1], "anchored", False) and isinstance(items[1], Verb):
                        end = items.index(COMMA, 1)
                        self.phrase(items[1:end], [host])
                        del items[:end]
            elif isinstance(item, Clause):
                self.clause(item, host)
            elif isinstance(item, Coordination):
                for member in item.members:
                    self.phrase(member, subjects)
            elif item == Word("with"):
                own = items.pop(0)
                size = 1 + len(list(itertools.takewhile(is_complement, items[1:])))
                people = (
                    [one[0].entity for one in own.members] if isinstance(own, Coordination) else [own.entity]
                )
                self.state(people, items[0], items[1:size], absolute=True)
                del items[:size]
            else:
                assert item in CONNECTIVES

    def state(self, subjects, verb, complements, absolute=False):
        readings = [complements]
        if complements and isinstance(complements[0], Coordination) and not verb.negated:
            readings = [[*member, *complements[1:]] for member in complements[0].members]
        jointly = any(isinstance(item, Noun) for item in complements) and verb.adverb != "each"
        if verb.form is not Form.FINITE and not absolute:
            certain, possible = subjects[-1:], subjects
        else:
            certain, possible = [frozenset(subjects)] if jointly and len(subjects) > 1 else subjects, []
        for reading in readings:
            said = (
                (verb.lemma, verb.negated, verb.perfect),
                tuple(getattr(one, "entity", one) for one in reading),
            )
            self.certain.update(Proposition(subject, *said) for subject in certain)
            self.open.update(Proposition(subject, *said) for subject in possible)


def is_complement(item):
    return isinstance(item.members[0][0] if isinstance(item, Coordination) else item, Noun | Reference)


def assert_same_facts(before, after):
    said, read = Reader(*before).certain, Reader(*after)
    assert read.certain == said - (read.open - read.certain)


def message(name, subject, event):
    conveyed = (Conveyed(event, "", Depth.TELL),) if event else ()
    return Message(MessageType(name, ("a",), "", 1, (), Place("")), Task(name, (subject,)), conveyed)


def span(unit, parts):
    operator = Operator("o", "g", (), "", (), (), None, unit, None, (), Place(""))
    branches = [
        Branch(role, relation, number, node)
        for number, (role, relation, nodes) in enumerate(parts)
        for node in nodes
    ]
    return Span(operator, toy.STORY, {}, 0, None, tuple(branches))


def spans(children):
    part = st.tuples(
        st.sampled_from(Role), st.sampled_from(RELATIONS), st.lists(children, min_size=1, max_size=2)
    )
    return st.builds(
        span, st.sampled_from([None, None, Unit.SENTENCE]), st.lists(part, min_size=1, max_size=3)
    )


def messages(*subjects):
    return st.builds(message, *map(st.sampled_from, (list(PREDICATES), subjects, [None, SPRINT, MILE])))


def aggregated(root, seed=""):
    filler = Filler(GRAMMAR, LEXICON, Style(), seed, lambda phrase: False)
    discourse = Discourse(GRAMMAR, filler, toy.scope(GRAMMAR.definitions))
    utterances = discourse.utter(root)
    drafts = Aggregator(GRAMMAR, LEXICON, Style(), filler, discourse).drafts(root, utterances)
    return list(utterances.values()), drafts


def clause_of(name, subject):
    return aggregated(span(None, [(Role.NUCLEUS, "", [message(name, subject, None)])]))[0][0].clause


leaves = messages(ANN, ANN, BOB, CY)


@settings(max_examples=300)
@given(spans(leaves | spans(leaves)), st.sampled_from("abcd"))
def test_the_english_rules_keep_every_fact_of_any_tree(root, seed):
    utterances, drafts = aggregated(root, seed)
    assert [one for draft in drafts for one in draft.utterances] == utterances
    for draft in drafts:
        assert_same_facts([one.clause for one in draft.utterances], [draft.clause])


JOINS = {
    "subjects": lambda a, b: joins.subjects(a, b, "and", "each"),
    "predicates": lambda a, b: joins.predicates(a, b, "and"),
    "participle": lambda a, b: joins.non_finite(a, b, Form.PARTICIPLE, ",", ()),
    "infinitive": lambda a, b: joins.non_finite(a, b, Form.INFINITIVE, "", ()),
    "relative": joins.relative,
    "clauses": lambda a, b: joins.clauses(a, b, ", and"),
    "subordinate": lambda a, b: joins.subordinate(a, b, "after"),
    "series": lambda a, b: joins.series(joins.clauses(a, b, ", and"), b, "and"),
    "after": lambda a, b: joins.after(a, (b,), "after"),
    "before": lambda a, b: joins.before((Word("after"), a), b),
    "preposed": lambda a, b: joins.preposed(joins.clauses(a, b, ", and"), ("time",)),
}
CLAUSES = [clause_of(name, subject) for name in PREDICATES for subject in (ANN, CY, (ANN, BOB))]


@pytest.mark.parametrize("name", JOINS)
def test_each_join_keeps_the_facts_of_any_two_clauses(name):
    joined = [(pair, JOINS[name](*pair)) for pair in itertools.product(CLAUSES, repeat=2)]
    assert any(clause for _, clause in joined)
    for pair, clause in joined:
        if clause:
            assert_same_facts(pair, [clause])


def test_the_reader_notices_a_fact_that_was_lost_or_given_to_another():
    ann, bob = clause_of("works", ANN), clause_of("wins-cup", BOB)
    for wrong in (ann, Clause((), ann.subject, ann.predicate + bob.predicate)):
        with pytest.raises(AssertionError):
            assert_same_facts([ann, bob], [wrong])
