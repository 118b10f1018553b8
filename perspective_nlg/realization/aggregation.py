"""Aggregation: the grammar's rules join neighbouring clauses, from the leaves of the RST tree up."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from perspective_nlg.knowledge.base import Node, Row
from perspective_nlg.planning.operators import Role, Unit
from perspective_nlg.planning.tree import Branch, Message, Span
from perspective_nlg.realization import joins
from perspective_nlg.realization.discourse import Discourse, Utterance
from perspective_nlg.realization.filling import Filler
from perspective_nlg.realization.frames import Aggregation, Cue, Grammar, Join, Variant
from perspective_nlg.realization.lexicon import Lexicon
from perspective_nlg.realization.structure import (
    COMMA,
    UNSAID,
    Clause,
    Coordination,
    Form,
    Noun,
    Phrase,
    Reference,
    Verb,
    Word,
    lemmas,
    walk,
    words,
)
from perspective_nlg.realization.style import Style

#: What the condition of an aggregation rule or a cue can ask. See docs/authoring/frames.md.
VARIABLES = frozenset(
    {"first", "second", "nucleus", "words", "clauses", "ands", "commas", "tails", "agent", "other"}
    | {"uses", "chance", "forced", "verb", "echo", "breaks"}
)
#: The relation of the items of a repeated satellite to each other, and of parts that name none.
SEQUENCE, JOINT = "sequence", "joint"
#: A name or a time is not worded yet, so its length is a guess.
_WORDS_A_REFERENCE = 2


class Draft(Struct, frozen=True):
    """A sentence so far. While it is one message and additions at its end, `added` holds those."""

    clause: Clause
    utterances: tuple[Utterance, ...]
    variants: tuple[Variant, ...]
    rules: tuple[str, ...]
    added: Phrase | None = ()


class Aggregator:
    def __init__(
        self, grammar: Grammar, lexicon: Lexicon, style: Style, filler: Filler, discourse: Discourse
    ) -> None:
        self._grammar, self._lexicon, self._style = grammar, lexicon, style
        self._filler, self._discourse = filler, discourse
        self._uses: Counter[str] = Counter()

    def drafts(self, node: Span | Message, utterances: dict[Message, Utterance]) -> list[Draft]:
        if isinstance(node, Message):
            one = utterances[node]
            return [Draft(one.clause, (one,), (one.variant,), one.rules)]
        forced = node.operator.unit is Unit.SENTENCE
        done: list[Draft] = []
        last: Branch | None = None
        holds_nucleus = False
        for branch, drafts in self._runs(node, utterances, forced):
            joined = None
            if last and done[-1].utterances[-1].paragraph == drafts[0].utterances[0].paragraph:
                relation, nucleus = _relation(last, branch, holds_nucleus)
                joined = self._join(done[-1], drafts[0], relation, nucleus, forced)
                if joined:
                    drafts[0] = joined
                    done.pop()
                else:
                    drafts[0] = self._cued(done[-1], drafts[0], relation, nucleus)
            holds_nucleus = branch.role is Role.NUCLEUS or (
                holds_nucleus and bool(joined) and len(drafts) == 1
            )
            done += drafts
            last = branch
        return done

    def arranged(self, draft: Draft) -> Draft:
        """A finished sentence, with a phrase moved to its front if a rule says so."""
        head = draft.utterances[0]
        for rule in self._grammar.preposings:
            chance = self._filler.chance(f"{rule.name}/{head.message.task.name}/{head.paragraph}") / 2**32
            row = {"first": head.message.task.name, "uses": self._uses[rule.name], "chance": chance}
            row["words"] = sum(map(_length, walk((draft.clause,))))
            if all(test.evaluate(row, head.scope) for test in rule.tests) and (
                clause := joins.preposed(draft.clause, rule.roles)
            ):
                self._uses[rule.name] += 1
                return replace(draft, clause=clause, rules=(*draft.rules, rule.name))
        return draft

    def _runs(
        self, span: Span, utterances: dict[Message, Utterance], forced: bool
    ) -> list[tuple[Branch, list[Draft]]]:
        """The drafts of each part. The items of a repeated part are joined to each other first."""
        runs: list[tuple[Branch, list[Draft]]] = []
        for branch in span.branches:
            drafts = self.drafts(branch.node, utterances)
            if drafts and runs and runs[-1][0].part == branch.part:
                run = runs[-1][1]
                relation = branch.relation if branch.role is Role.NUCLEUS and branch.relation else SEQUENCE
                if run[-1].utterances[-1].paragraph == drafts[0].utterances[0].paragraph:
                    if joined := self._join(run[-1], drafts[0], relation, "both", forced):
                        run[-1], drafts = joined, drafts[1:]
                    else:
                        drafts[0] = self._cued(run[-1], drafts[0], relation, "both")
                run += drafts
            elif drafts:
                runs.append((branch, drafts))
        return runs

    def _join(self, first: Draft, second: Draft, relation: str, nucleus: str, forced: bool) -> Draft | None:
        if _fixed(first, second):
            return None
        row = self._measure(first, second, nucleus) | {"forced": forced}
        for rule in self._grammar.aggregations:
            if relation in rule.relations and self._allows(rule, row, first, second):
                joined = self._apply(rule, first, second)
                if joined:
                    self._uses[rule.name] += 1
                    return joined
        return None

    def _cued(self, first: Draft, second: Draft, relation: str, nucleus: str) -> Draft:
        for cue in () if _fixed(first, second) else self._grammar.cues:
            if relation in cue.relations and self._allows(
                cue, self._measure(first, second, nucleus), first, second
            ):
                self._uses[cue.name] += 1
                clause = replace(second.clause, front=(*words(cue.connective), *second.clause.front))
                return replace(second, clause=clause, rules=(*second.rules, cue.name), added=None)
        return second

    def _allows(self, rule: Aggregation | Cue, row: Row, first: Draft, second: Draft) -> bool:
        key = f"{rule.name}/{row['first']}/{row['second']}/{first.utterances[0].paragraph}"
        row = row | {"uses": self._uses[rule.name], "chance": self._filler.chance(key) / 2**32}
        scope = second.utterances[0].scope
        return all(test.evaluate(row, scope) for test in rule.tests) and not self._style.bans(rule.connective)

    def _measure(self, first: Draft, second: Draft, nucleus: str) -> Row:
        items = list(walk((first.clause, second.clause)))
        subjects = first.clause.subject + second.clause.subject
        conjunction = Word(self._lexicon.conjunction)
        return {
            "first": first.utterances[-1].message.task.name,
            "second": second.utterances[0].message.task.name,
            "nucleus": nucleus,
            "agent": joins.last_clause(first.clause).agent,
            "other": second.clause.agent,
            "words": sum(map(_length, items)),
            "clauses": sum(type(item) is Clause for item in items),
            "verb": next(
                f"{item.adverb} {item.lemma}".strip()
                for item in walk(second.clause.predicate)
                if type(item) is Verb
            ),
            "echo": lemmas(first.clause.predicate)[:1] == lemmas(second.clause.predicate)[:1],
            "breaks": list(walk((first.clause,))).count(COMMA),
            "commas": items.count(COMMA),
            "ands": sum(
                item == conjunction or (type(item) is Coordination and item not in subjects) for item in items
            ),
            "tails": sum(
                type(item) is Verb and item.form is not Form.FINITE for item in walk((first.clause,))
            ),
        }

    def _apply(self, rule: Aggregation, first: Draft, second: Draft) -> Draft | None:
        one, two = first.clause, second.clause
        variants = first.variants + second.variants
        if rule.form:
            reworded = first if rule.join is Join.BEFORE else second
            head = reworded.utterances[0]
            if reworded.added is None:
                return None
            filled = self._discourse.in_form(head.message.task, rule.form, head.scope)
            if not filled:
                return None
            variants = tuple(filled.variant if old is head.variant else old for old in variants)
            phrase = filled.phrase + reworded.added
        match rule.join:
            case Join.SUBJECTS:
                clause = joins.subjects(one, two, self._lexicon.conjunction, rule.connective)
            case Join.PREDICATES:
                clause = joins.predicates(one, two, rule.connective or self._lexicon.conjunction)
            case Join.PARTICIPLE | Join.INFINITIVE:
                form = Form.PARTICIPLE if rule.join is Join.PARTICIPLE else Form.INFINITIVE
                clause = joins.non_finite(one, two, form, rule.connective, _told(first))
            case Join.RELATIVE:
                clause = joins.relative(one, two)
            case Join.APPOSITION:
                clause = joins.apposition(one, two.agent, phrase)
            case Join.CLAUSES:
                clause = joins.clauses(one, two, rule.connective)
            case Join.SERIES:
                clause = joins.series(one, two, self._lexicon.conjunction)
            case Join.SUBORDINATE:
                clause = joins.subordinate(one, two, rule.connective)
            case Join.AFTER:
                clause = joins.after(one, phrase, rule.connective)
            case Join.BEFORE:
                clause = joins.before(phrase, two)
        if not clause:
            return None
        size = len(one.predicate)
        appended = (clause.front, clause.subject, clause.predicate[:size]) == (
            one.front,
            one.subject,
            one.predicate,
        )
        added = first.added + clause.predicate[size:] if appended and first.added is not None else None
        rules = (*first.rules, *second.rules, rule.name)
        return Draft(clause, first.utterances + second.utterances, variants, rules, added)


def _fixed(*drafts: Draft) -> bool:
    return any(draft.clause.verbatim is not None for draft in drafts)


def _relation(first: Branch, second: Branch, holds_nucleus: bool) -> tuple[str, str]:
    """The relation across the boundary of two parts, and which side is its nucleus."""
    if second.role is Role.SATELLITE:
        return (second.relation, "first") if holds_nucleus else (JOINT, "both")
    if first.role is Role.SATELLITE and not holds_nucleus:
        return first.relation, "second"
    return second.relation or JOINT, "both"


def _told(draft: Draft) -> set[Node]:
    return {
        one.subject
        for utterance in draft.utterances[-2:]
        for one in utterance.message.conveyed
        if not one.aspect
    }


def _length(item: object) -> int:
    if type(item) is Reference:
        return 0 if item.role == UNSAID else _WORDS_A_REFERENCE
    return type(item) in (Word, Verb, Noun) and item != COMMA
