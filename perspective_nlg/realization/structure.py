"""Phrase structures: what frames make, aggregation joins, and SimpleNLG turns into text."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from perspective_nlg.knowledge.base import Node


class Form(Enum):
    FINITE = auto()
    INFINITIVE = auto()
    PARTICIPLE = auto()
    PAST_PARTICIPLE = auto()


class Trait(StrEnum):
    """How a referring expression behaves in a sentence."""

    PLURAL = "plural"
    MASCULINE = "masculine"
    FEMININE = "feminine"
    PRONOUN = "pronoun"
    RELATIVE = "relative"


class Word(Struct, frozen=True):
    """Text that does not inflect. `number` is the quantity that it states; `given` text is data.

    A `verbatim` word that stands alone is a whole sentence, which no rule changes.
    """

    text: str
    number: float | None = None
    given: bool = False
    verbatim: bool = False


class Verb(Struct, frozen=True):
    lemma: str
    particle: str = ""
    form: Form = Form.FINITE
    perfect: bool = False
    present: bool = False
    passive: bool = False
    negated: bool = False
    adverb: str = ""


class Reference(Struct, frozen=True):
    """An individual, worded once its place in the text is settled. An `anchored` one takes no pronoun."""

    entity: Node
    role: str = ""
    possessive: bool = False
    anchored: bool = False


class Name(Struct, frozen=True):
    """A reference, worded."""

    words: "Phrase"
    traits: frozenset[Trait]
    possessive: bool = False


class Noun(Struct, frozen=True):
    """A noun phrase. `before` holds its determiner and modifiers."""

    before: "Phrase"
    head: str
    plural: bool = False


class Coordination(Struct, frozen=True):
    members: tuple["Phrase", ...]
    conjunction: str


class Clause(Struct, frozen=True):
    """`predicate` starts with its verb, or with a coordination of predicates."""

    front: "Phrase"
    subject: "Phrase"
    predicate: "Phrase"

    @property
    def agent(self) -> Node | None:
        """The individual that is the whole subject, if one is."""
        first = self.subject[0] if self.subject else None
        whole = len(self.subject) == 1 or self.subject[1:2] == (COMMA,)
        return first.entity if isinstance(first, Reference) and whole and not first.possessive else None

    @property
    def verbatim(self) -> str | None:
        """Its text, if it is a sentence taken from the data."""
        match self.subject, self.predicate:
            case (Word(text, verbatim=True),), ():
                return text
        return None


Item = Word | Verb | Reference | Name | Noun | Coordination | Clause
Phrase = tuple[Item, ...]

COMMA = Word(",")
#: The role of a reference that is counted as a mention and prints nothing.
UNSAID = "unsaid"
#: The role of a string that is printed exactly as it is.
VERBATIM = "verbatim"


def words(text: str) -> Phrase:
    return tuple(Word(word) for word in text.replace(",", " , ").split())


def as_clause(phrase: Phrase) -> Clause | None:
    """The subject is what comes before the first finite verb, less anything that a comma sets off."""
    if len(phrase) == 1 and isinstance(phrase[0], Clause):
        return phrase[0]
    if len(phrase) == 1 and isinstance(phrase[0], Word) and phrase[0].verbatim:
        return Clause((), phrase, ())
    at = next((at for at, item in enumerate(phrase) if is_finite(item)), 0)
    if not at:
        return None
    commas = [comma for comma in range(at) if phrase[comma] == COMMA]
    start = commas[-1] + 1 if commas and commas[-1] < at - 1 else 0
    return Clause(phrase[:start], phrase[start:at], phrase[at:])


def is_finite(item: Item) -> bool:
    if type(item) is Coordination:
        return is_finite(item.members[0][0])
    return type(item) is Verb and item.form is Form.FINITE


def walk(phrase: Iterable[Item]) -> Iterator[Item]:
    """Every item, in the order of the text, each before those inside it."""
    for item in phrase:
        yield item
        if type(item) is Clause:
            yield from walk((*item.front, *item.subject, *item.predicate))
        elif type(item) is Coordination:
            for member in item.members:
                yield from walk(member)
        elif type(item) is Noun:
            yield from walk(item.before)
        elif type(item) is Name:
            yield from walk(item.words)


def lemmas(phrase: Iterable[Item]) -> list[str]:
    return [item.lemma for item in walk(phrase) if type(item) is Verb]


def with_verbs(predicate: Phrase, change: Callable[[Verb], Verb]) -> Phrase:
    """Change a predicate's own finite verbs, and not those of the clauses inside it."""
    changed: list[Item] = []
    for item in predicate:
        if isinstance(item, Coordination):
            item = replace(item, members=tuple(with_verbs(member, change) for member in item.members))
        changed.append(change(item) if isinstance(item, Verb) and item.form is Form.FINITE else item)
    return tuple(changed)
