"""Fills frames: chooses a variant and makes its phrase structure."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge.base import Node, Row, Value, members
from perspective_nlg.knowledge.expressions import Call, Scope
from perspective_nlg.realization.frames import (
    Branch,
    Frame,
    Grammar,
    Listing,
    NounSlot,
    Piece,
    Slot,
    Template,
    Text,
    Variant,
    VerbSlot,
)
from perspective_nlg.realization.lexicon import Lexicon, figure
from perspective_nlg.realization.structure import (
    COMMA,
    VERBATIM,
    Coordination,
    Form,
    Item,
    Noun,
    Phrase,
    Reference,
    Trait,
    Verb,
    Word,
    as_clause,
    is_finite,
    lemmas,
)
from perspective_nlg.realization.style import Style

MAX_NESTING = 40
_STEPS_A_FRAME = 10
NUMBER_ROLES = ORDINAL, YEAR, FIGURE = "ordinal", "year", "figure"
NO_NOUN = "a [noun phrase] ends in its noun; move the ] to just after it"
FORMS = {"to": Form.INFINITIVE, "-ing": Form.PARTICIPLE, "-ed": Form.PAST_PARTICIPLE}


class Filled(Struct, frozen=True):
    phrase: Phrase
    variant: Variant


def read_verb(words: Sequence[str], lexicon: Lexicon) -> Verb:
    """`had not be eject` is the perfect, negated passive of "eject". What follows is its particle."""
    marks = 0
    while marks < len(words) - 1 and words[marks] in (
        *FORMS,
        "had",
        "has",
        "now",
        "not",
        "be",
        *lexicon.adverbs,
    ):
        marks += 1
    before = words[:marks]
    return Verb(
        words[marks],
        " ".join(words[marks + 1 :]),
        next((FORMS[word] for word in before if word in FORMS), Form.FINITE),
        perfect="had" in before or "has" in before,
        present="has" in before or "now" in before,
        passive="be" in before,
        negated="not" in before,
        adverb=" ".join(word for word in before if word in lexicon.adverbs),
    )


class Filler:
    """Fills the frames of one story.

    Among equal variants, a hash of `seed` and the frame picks the first, and later uses take the others in
    turn. No value enters the hash, so a corrected name or number leaves the other choices as they were.
    A choice that would repeat one of the `stale` verbs is taken only if every choice would.
    """

    def __init__(
        self, grammar: Grammar, lexicon: Lexicon, style: Style, seed: str, banned: Callable[[Phrase], bool]
    ) -> None:
        self._grammar, self.lexicon, self.style, self._seed = grammar, lexicon, style, seed
        self._bans = banned
        self._refusals = 0
        self._turns: Counter[object] = Counter()
        self._nesting = 0
        self.stale: frozenset[str] = frozenset()

    def chance(self, key: str) -> int:
        return int.from_bytes(hashlib.blake2b(f"{self._seed}|{key}".encode(), digest_size=4).digest())

    def fill(
        self, frame: Frame, arguments: Sequence[Value], scope: Scope, pronoun: bool = True
    ) -> Filled | None:
        """The first group that applies and has a variant whose values are all known; None if none has."""
        if self._nesting > MAX_NESTING:
            raise LibraryError(f"the frame {frame.name} calls itself without end", frame.place)
        scope.spend(_STEPS_A_FRAME, frame.place)
        row = dict(zip(frame.parameters, arguments, strict=True))
        for name, expression in frame.lets:
            row[name] = expression.evaluate(row, scope)
        for number, group in enumerate(frame.groups):
            if group.test and not group.test.evaluate(row, scope):
                continue
            variants = [one for one in group.variants if not one.test or one.test.evaluate(row, scope)]
            refusals, repeating = self._refusals, None
            start = self._turn(f"{frame.name}/{frame.form}/{number}", len(variants))
            for variant in variants[start:] + variants[:start]:
                if pronoun or Trait.PRONOUN not in variant.traits:
                    self._nesting += 1
                    phrase = self._template(variant.template, row, scope)
                    self._nesting -= 1
                    if phrase is None or self._banned(phrase):
                        continue
                    self._grammar.on_fill(frame)
                    if len(variants) == 1 or self.stale.isdisjoint(lemmas(phrase)):
                        return Filled(phrase, variant)
                    repeating = repeating or Filled(phrase, variant)
            if repeating:
                return repeating
            if self._refusals > refusals:
                break  # Later groups count on this one not applying: its words are banned, not untrue.
        return None

    def _banned(self, phrase: Phrase) -> bool:
        banned = self._bans(phrase)
        self._refusals += banned
        return banned

    def _turn(self, key: str, choices: int) -> int:
        if choices < 2:
            return 0
        self._turns[key] += 1
        return (self.chance(key) + self._turns[key]) % choices

    def _template(self, template: Template, row: Row, scope: Scope) -> Phrase | None:
        items: list[Item] = []
        filled = True
        for piece, touching in template:
            phrase = self._piece(piece, row, scope)
            if phrase is None:
                return None
            if isinstance(piece, Slot) and any(map(is_finite, items)) and (clause := as_clause(phrase)):
                phrase = (clause,)
            if touching and filled and phrase and items and (joined := _glue(items[-1], phrase[0])):
                items[-1], phrase = joined, phrase[1:]
            else:
                filled = bool(phrase) or (touching and filled)
            items += phrase
        return tuple(items)

    def _piece(self, piece: Piece, row: Row, scope: Scope) -> Phrase | None:
        match piece:
            case Text(text):
                return (Word(text),)
            case Slot(Call() as call) if frame := self._grammar.called(piece):
                filled = self.fill(frame, [one.evaluate(row, scope) for one in call.arguments], scope)
                return filled.phrase if filled else None
            case Slot(expression, role):
                return self._list(
                    [(self._value(one, role),) for one in members(expression.evaluate(row, scope))]
                )
            case VerbSlot():
                return self._verb(piece)
            case NounSlot():
                phrase = self._template(piece.template, row, scope)
                return phrase and (self._noun(phrase, piece),)
            case Branch(None, yes):
                phrase = self._template(yes, row, scope)
                return phrase if phrase and not self._banned(phrase) else ()
            case Branch(test, yes, no):
                return self._template(yes if test and test.evaluate(row, scope) else no, row, scope)
            case Listing(selection, template):
                phrases = [self._template(template, one, scope) for one in selection.rows(row, scope)]
                return None if None in phrases else self._list([phrase for phrase in phrases if phrase])

    def _list(self, phrases: list[Phrase]) -> Phrase | None:
        if len(phrases) < 2:
            return phrases[0] if phrases else None
        return (Coordination(tuple(phrases), self.lexicon.conjunction),)

    def _value(self, value: Value, role: str) -> Item:
        if type(value) is Node:
            return Reference(value, role)
        if isinstance(value, str):
            return Word(value, given=True, verbatim=role == VERBATIM)
        if role == ORDINAL:
            return Word(self.lexicon.ordinal(int(value), self.style.figures_from), given=True)
        if role == YEAR:
            return Word(str(value), given=True)
        text = figure(value) if role == FIGURE else self.lexicon.cardinal(value, self.style.figures_from)
        return Word(text, value, given=True)

    def _verb(self, slot: VerbSlot) -> Phrase | None:
        start = self._turn(str(slot.choices), len(slot.choices))
        verbs = [read_verb(choice, self.lexicon) for choice in slot.choices[start:] + slot.choices[:start]]
        for verb in sorted(verbs, key=lambda one: one.lemma in self.stale):
            if preferred := self.style.verbs.get(f"{verb.lemma} {verb.particle}".strip()):
                lemma, _, particle = preferred.partition(" ")
                verb = replace(verb, lemma=lemma, particle=particle)
            if not self._banned((verb,)):
                return (verb,)
        return None

    def _noun(self, phrase: Phrase, slot: NounSlot) -> Noun:
        """The last word is the head. It is plural if it ends in `+`, or after a quantity other than one."""
        *before, last = phrase
        if isinstance(last, Noun):
            before, last = [*before, *last.before], Word(last.head + "+" * last.plural)
        if not isinstance(last, Word):
            raise LibraryError(NO_NOUN, slot.place)
        plural = last.text.endswith("+") or any(
            isinstance(word, Word)
            and (word.number not in (None, 1) or word.text in self.lexicon.plural_determiners)
            for word in before
        )
        head = last.text.removesuffix("+")
        return Noun(tuple(before), self.style.nouns.get(head, head), plural)


def _glue(left: Item, right: Item) -> Item | None:
    """Two items written with no space between them, as one."""
    if not isinstance(right, Word) or COMMA in (left, right):
        return None
    if isinstance(left, Word):
        return Word(left.text + right.text, given=left.given and right.given)
    return replace(left, possessive=True) if isinstance(left, Reference) and right.text == "'s" else None
