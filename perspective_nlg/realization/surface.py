"""The one wrapper around SimpleNLG, which does the syntax, agreement and morphology."""

import re
from typing import Any

import simplenlg as nlg
from msgspec.structs import replace

from perspective_nlg.realization.lexicon import Lexicon
from perspective_nlg.realization.structure import (
    Clause,
    Coordination,
    Form,
    Item,
    Name,
    Noun,
    Phrase,
    Trait,
    Verb,
    Word,
    walk,
)
from perspective_nlg.realization.style import Style

_FORMS = {
    Form.INFINITIVE: nlg.Form.INFINITIVE,
    Form.PARTICIPLE: nlg.Form.PRESENT_PARTICIPLE,
    Form.PAST_PARTICIPLE: nlg.Form.PAST_PARTICIPLE,
}
_GENDERS = {Trait.MASCULINE: nlg.Gender.MASCULINE, Trait.FEMININE: nlg.Gender.FEMININE}
#: Stands for the indefinite article until the word after it is known.
_INDEFINITE = "\ue000"
_COMMAS = re.compile(r" ?(?:, ?)+(?<!\d,(?=\d))")


class _Words(nlg.Lexicon):  # type: ignore[misc]
    """Our lexicon, as SimpleNLG asks for it. Each call makes a new word, since SimpleNLG writes on them."""

    def __init__(self, lexicon: Lexicon, style: Style) -> None:
        super().__init__()
        self._verbs, self._presents = lexicon.verbs | style.forms, lexicon.presents
        self._plurals = lexicon.plurals | style.plurals

    def lookupWord(self, baseForm: str, category: Any = None) -> Any:
        word = nlg.WordElement(baseForm, category or nlg.LexicalCategory.ANY)
        if category is nlg.LexicalCategory.VERB and baseForm in self._verbs:
            features = (
                nlg.LexicalFeature.PAST,
                nlg.LexicalFeature.PAST_PARTICIPLE,
                nlg.LexicalFeature.PRESENT_PARTICIPLE,
            )
            for feature, form in zip(features, self._verbs[baseForm], strict=True):
                word.setFeature(feature, form)
            if baseForm in self._presents:
                word.setFeature(nlg.LexicalFeature.PRESENT3S, self._presents[baseForm])
        elif category is nlg.LexicalCategory.NOUN and baseForm in self._plurals:
            word.setFeature(nlg.LexicalFeature.PLURAL, self._plurals[baseForm])
        return word


class Speaker:
    """Realises phrase structures whose references have been worded. A headline has no articles."""

    def __init__(self, lexicon: Lexicon, style: Style, headline: bool = False) -> None:
        self._lexicon, self._style, self._headline = lexicon, style, headline
        self._words = _Words(lexicon, style)
        self._factory = nlg.NLGFactory(self._words)
        self._realiser = nlg.Realiser(self._words)
        self._realiser.setCommaSepPremodifiers(False)
        self._realiser.setFormatter(None)
        self._tense = nlg.Tense.PRESENT if headline else nlg.Tense.PAST
        self._an = re.compile(f"(?!{'|'.join(lexicon.takes_a)})(?:{'|'.join(lexicon.takes_an)})")

    def say(self, phrase: Phrase) -> str:
        match phrase:
            case (Clause(verbatim=str(text)),):
                return text
        text = " ".join(self._realise(element) for element in self._elements(phrase, False))
        text = _COMMAS.sub(", ", " ".join(text.split())).strip(", ")
        text = re.sub(f"{_INDEFINITE} (?=(\\S+))", lambda m: "an " if self._an.match(m[1]) else "a ", text)
        text = text[:1].upper() + text[1:]
        return text if self._headline or text.endswith(".") else f"{text}."

    def bans(self, phrase: Phrase) -> bool:
        """Whether some inflection of `phrase` has a word that the house style bans. Names are exempt."""
        if not self._style.banned:
            return False
        items = list(walk(phrase))
        # A noun's modifiers come after it in the walk, and before it in the text.
        for at in reversed(range(len(items))):
            if isinstance(noun := items[at], Noun):
                items.insert(at + len(list(walk(noun.before))), items.pop(at))
        return any(
            self._style.bans(" ".join(self._inflected(item, way) for item in items)) for way in range(5)
        )

    def _inflected(self, item: Item, way: int) -> str:
        if isinstance(item, Noun):
            return self._realise(self._noun(Noun((), item.head, bool(way))))
        if isinstance(item, Verb):
            form = (Form.FINITE, Form.FINITE, *_FORMS)[way]
            verb = self._verb(Verb(item.lemma, item.particle, form, adverb=item.adverb), False)
            verb.setFeature(nlg.Feature.TENSE, nlg.Tense.PAST if way else nlg.Tense.PRESENT)
            return self._realise(verb)
        return (
            self._style.nouns.get(item.text, item.text) if isinstance(item, Word) and not item.given else "_"
        )

    def _realise(self, element: Any) -> str:
        return str(self._realiser.realise(element).getRealisation())

    def _elements(self, phrase: Phrase, plural: bool, subject: bool = False) -> list[Any]:
        """A verb governs what follows it, and a preposition the noun phrase after it."""
        elements: list[Any] = []
        pending: list[str] = []
        for at, item in enumerate(phrase):
            if isinstance(item, Word):
                pending.append(item.text)
                continue
            if (
                isinstance(item, Name)
                and not item.words
                and not item.traits & {Trait.PRONOUN, Trait.RELATIVE}
            ):
                continue
            element = self._element(item, plural, subject and not at)
            if pending and pending[-1] in self._lexicon.prepositions and isinstance(item, Noun | Name):
                governed, element = element, nlg.PPPhraseSpec(self._factory)
                element.setHead(nlg.StringElement(pending.pop()))
                element.addComplement(governed)
            if pending:
                elements.append(nlg.StringElement(" ".join(pending)))
                pending = []
            elements.append(element)
            if isinstance(item, Verb):
                for complement in self._elements(phrase[at + 1 :], plural):
                    element.addPostModifier(complement)
                return elements
        return [*elements, nlg.StringElement(" ".join(pending))] if pending else elements

    def _element(self, item: Item, plural: bool, subject: bool) -> Any:
        match item:
            case Clause():
                return self._clause(item)
            case Verb():
                return self._verb(item, plural)
            case Noun():
                return self._noun(item)
            case Name():
                return self._name(item, subject)
            case Coordination(members, conjunction):
                coordinated = nlg.CoordinatedPhraseElement()
                coordinated.setConjunction(conjunction)
                for member in members:
                    coordinated.addCoordinate(_one(self._elements(member, plural, subject)))
                # Realised at once: among modifiers, SimpleNLG would leave no space after it.
                return nlg.StringElement(self._realise(coordinated))
        raise TypeError(f"{item!r} has not been worded")

    def _clause(self, clause: Clause) -> Any:
        plural = _is_plural(clause.subject, self._lexicon.prepositions)
        spec = nlg.SPhraseSpec(self._factory)
        for element in self._elements(clause.front, plural):
            spec.addFrontModifier(element)
        spec.setFeature(
            nlg.InternalFeature.SUBJECTS, [_one(self._elements(clause.subject, plural, subject=True))]
        )
        spec.setFeature(nlg.InternalFeature.VERB_PHRASE, _one(self._elements(clause.predicate, plural)))
        spec.setPlural(plural)
        return spec

    def _verb(self, verb: Verb, plural: bool) -> Any:
        if verb.passive:
            # Frames put the patient first. SimpleNLG's own passive would swap it with the object.
            spec = self._verb(replace(verb, lemma="be", particle="", passive=False), plural)
            spec.addPostModifier(self._verb(Verb(verb.lemma, verb.particle, Form.PAST_PARTICIPLE), plural))
            return spec
        spec = nlg.VPPhraseSpec(self._factory)
        spec.setHead(self._words.lookupWord(verb.lemma, nlg.LexicalCategory.VERB))
        spec.setPlural(plural)
        spec.setFeature(nlg.Feature.TENSE, nlg.Tense.PRESENT if verb.present else self._tense)
        spec.setFeature(nlg.Feature.PERFECT, verb.perfect)
        spec.setFeature(nlg.Feature.NEGATED, verb.negated)
        if verb.form is not Form.FINITE:
            spec.setFeature(nlg.Feature.FORM, _FORMS[verb.form])
        if verb.particle:
            # Not SimpleNLG's own particle, which would come between an adverb and its verb.
            spec.addPostModifier(nlg.StringElement(verb.particle))
        if verb.adverb:
            spec.addPreModifier(nlg.StringElement(verb.adverb))
        return spec

    def _noun(self, noun: Noun) -> Any:
        before = list(noun.before)
        spec = self._noun_phrase(self._words.lookupWord(noun.head, nlg.LexicalCategory.NOUN))
        spec.setPlural(noun.plural)
        if before and isinstance(before[0], Word) and before[0].text in self._lexicon.articles:
            article = before[0].text
            before[:1] = [] if self._headline else [Word(_INDEFINITE if article in ("a", "an") else article)]
        for element in self._elements(tuple(before), False):
            spec.addPreModifier(element)
        return spec

    def _noun_phrase(self, head: Any) -> Any:
        spec = nlg.NPPhraseSpec(self._factory)
        spec.setHead(head)
        spec.setFeature(nlg.Feature.ADJECTIVE_ORDERING, False)  # The frame has put them in order.
        return spec

    def _name(self, name: Name, subject: bool) -> Any:
        traits, plural = name.traits, Trait.PLURAL in name.traits
        gender = next((_GENDERS[trait] for trait in _GENDERS if trait in traits), nlg.Gender.NEUTER)
        if Trait.RELATIVE in traits:
            kind = "thing" if gender is nlg.Gender.NEUTER and not plural else "people"
            return nlg.StringElement(self._lexicon.relative_pronouns[kind])
        if Trait.PRONOUN in traits:
            word = nlg.InflectedWordElement("it", nlg.LexicalCategory.PRONOUN)
            functions = nlg.DiscourseFunction
            function = (
                functions.SPECIFIER if name.possessive else functions.SUBJECT if subject else functions.OBJECT
            )
            word.setFeature(nlg.InternalFeature.DISCOURSE_FUNCTION, function)
            word.setFeature(nlg.LexicalFeature.GENDER, gender)
            word.setFeature(nlg.Feature.POSSESSIVE, name.possessive)
            word.setPlural(plural)
            # Inflected at once: SimpleNLG would give it the case of whatever holds it.
            return nlg.StringElement(self._realise(word))
        *before, head = name.words
        if not name.possessive or not isinstance(head, Word):
            return _one(self._elements(name.words, plural))
        word = self._words.lookupWord(head.text, nlg.LexicalCategory.NOUN)
        word.setFeature(nlg.LexicalFeature.PROPER, True)
        spec = self._noun_phrase(word)
        spec.setFeature(nlg.Feature.POSSESSIVE, True)
        for element in self._elements(tuple(before), plural):
            spec.addPreModifier(element)
        return spec


def _one(elements: list[Any]) -> Any:
    return elements[0] if len(elements) == 1 else nlg.ListElement(elements)


def _is_plural(subject: Phrase, prepositions: tuple[str, ...]) -> bool:
    """The head comes before any preposition: "the swing to the Conservatives was"."""
    for item in subject:
        if isinstance(item, Word) and item.text in prepositions:
            break
        if isinstance(item, Coordination):
            return True
        if isinstance(item, Noun):
            return item.plural
        if isinstance(item, Name) and not item.possessive:
            return Trait.PLURAL in item.traits
    return False
