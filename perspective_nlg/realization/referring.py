"""Referring expressions: each reference is worded in reading order, by the `refer` frame of its class."""

from msgspec import Struct
from msgspec.structs import replace

from perspective_nlg.errors import LibraryError, Place, PnlgError
from perspective_nlg.knowledge.base import Node, Value
from perspective_nlg.knowledge.expressions import Scope
from perspective_nlg.realization.filling import Filler
from perspective_nlg.realization.frames import Grammar, Referring
from perspective_nlg.realization.structure import (
    UNSAID,
    Clause,
    Coordination,
    Item,
    Name,
    Noun,
    Phrase,
    Reference,
    Trait,
    Word,
)

#: What a `refer` frame can ask about the text so far. See docs/authoring/frames.md.
VARIABLES = frozenset(
    {"role", "possessive", "subject", "bound", "alone", "headline", "sentence", "paragraph"}
    | {"last", "gap", "mentions", "distance", "plural", "pronoun", "fronted", "listed", "introduced", "prior"}
)
FUNCTIONS = {"named": 1, "nearest": 1}
_MAX_NESTING = 20


class UnnameableError(PnlgError):
    """No variant of a `refer` frame can be filled."""


class _Mention(Struct, frozen=True):
    entity: Node
    kind: str
    role: str
    traits: frozenset[Trait]
    sentence: int
    paragraph: int
    subject: bool


class _Site(Struct, frozen=True):
    """Where in its clause a reference stands."""

    agent: Node | None = None
    subject: bool = False
    fronted: bool = False
    listed: bool = False
    nesting: int = 0


class Referrer:
    def __init__(self, grammar: Grammar, filler: Filler, scope: Scope, headline: bool = False) -> None:
        self._grammar, self._filler, self._scope, self._headline = grammar, filler, scope, headline
        self._mentions: list[_Mention] = []
        self._sentence = self._paragraph = 0
        #: The elision rules that applied to the latest sentence.
        self.rules: list[str] = []

    def sentence(self, phrase: Phrase, paragraph: int) -> Phrase:
        self._sentence, self._paragraph, self.rules = self._sentence + 1, paragraph, []
        return self._phrase(phrase, _Site())

    def _phrase(self, phrase: Phrase, site: _Site) -> Phrase:
        return tuple([item if type(item) is Word else self._item(item, site) for item in phrase])

    def _item(self, item: Item, site: _Site) -> Item:
        match item:
            case Reference():
                return self._name(item, site)
            case Clause(front, subject, predicate):
                return Clause(
                    self._phrase(front, _Site(fronted=True)),
                    self._phrase(subject[:1], _Site(subject=True)) + self._phrase(subject[1:], _Site()),
                    self._phrase(predicate, _Site(item.agent)),
                )
            case Coordination(members, conjunction):
                inner = replace(site, listed=site.subject or all(len(member) == 1 for member in members))
                return Coordination(tuple(self._phrase(member, inner) for member in members), conjunction)
            case Noun(before, head, plural):
                return Noun(self._phrase(before, site), head, plural)
        return item

    def _name(self, reference: Reference, site: _Site) -> Name:
        entity, role = reference.entity, reference.role
        referring = self._referring(entity)
        kind = referring.frame.name if referring else ""
        own = [mention for mention in self._mentions if mention.entity is entity]
        kin = [one for one in self._mentions if one.kind == kind and one.paragraph == self._paragraph]
        inherited = own[-1].traits - {Trait.PRONOUN} if own else frozenset()
        if role == Trait.RELATIVE:
            return Name((), inherited | {Trait.RELATIVE})
        if role == UNSAID or self._elided(reference, kin):
            name = Name((), inherited)
        else:
            name = self._worded(
                reference, site, referring, self._context(reference, site, kind, own, kin), inherited
            )
        self._mentions.append(
            _Mention(entity, kind, role, name.traits, self._sentence, self._paragraph, site.subject)
        )
        return name

    def _worded(
        self,
        reference: Reference,
        site: _Site,
        referring: Referring | None,
        scope: Scope,
        inherited: frozenset[Trait],
    ) -> Name:
        entity = reference.entity
        if not referring:
            if not isinstance(label := entity.get("label"), str):
                raise LibraryError(
                    f"<{entity.iri}> needs one rdfs:label, or a `refer` frame", Place("grammar")
                )
            return Name((Word(label, given=True),), frozenset(), reference.possessive)
        if site.nesting > _MAX_NESTING:
            raise LibraryError("this `refer` frame refers to itself without end", referring.frame.place)
        filled = self._filler.fill(
            referring.frame, [entity], scope, pronoun=not (reference.anchored or site.listed)
        )
        if not filled:
            raise UnnameableError(f"{referring.frame.place}: no variant can refer to {entity!r}")
        traits = referring.traits | filled.variant.traits
        if traits >= {Trait.MASCULINE, Trait.FEMININE}:
            traits -= referring.traits
        if Trait.PRONOUN in traits:
            traits |= inherited
        return Name(
            self._phrase(filled.phrase, _Site(nesting=site.nesting + 1)), traits, reference.possessive
        )

    def _elided(self, reference: Reference, kin: list[_Mention]) -> bool:
        last = kin[-1] if kin else None
        if last and (last.entity, last.role, last.sentence) == (
            reference.entity,
            reference.role,
            self._sentence,
        ):
            for rule in self._grammar.elisions:
                if reference.role in rule.roles:
                    self.rules.append(rule.name)
                    return True
        return False

    def _referring(self, entity: Node) -> Referring | None:
        return next((rule for name, rule in self._grammar.referring.items() if name in entity.classes), None)

    def _context(
        self, reference: Reference, site: _Site, kind: str, own: list[_Mention], kin: list[_Mention]
    ) -> Scope:
        recent = [mention for mention in kin if mention.sentence >= self._sentence - 1]
        variables: dict[str, Value] = {
            "role": reference.role,
            "possessive": reference.possessive,
            "subject": site.subject,
            "fronted": site.fronted,
            "listed": site.listed,
            "bound": site.agent is reference.entity,
            "alone": any(one.subject for one in recent)
            and all(one.entity is reference.entity for one in recent),
            "introduced": any(one.kind == kind and one.role != UNSAID for one in self._mentions),
            "headline": self._headline,
            "sentence": self._sentence,
            "paragraph": self._paragraph,
            "last": kin[-1].entity if kin else None,
            "gap": self._sentence - kin[-1].sentence if kin else None,
            "mentions": sum(mention.role != UNSAID for mention in own),
            "distance": self._sentence - own[-1].sentence if own else None,
            "plural": bool(own) and Trait.PLURAL in own[-1].traits,
            "pronoun": bool(recent) and Trait.PRONOUN in recent[0].traits,
            "prior": kin[-1].role if kin else None,
        }
        functions = {"named": self._named, "nearest": self._nearest}
        return self._scope.varied(variables, functions)

    def _named(self, entity: Value) -> bool:
        return any(mention.entity is entity for mention in self._mentions)

    def _nearest(self, kind: str) -> Node | None:
        """The member of a class that this paragraph mentioned last."""
        here = (one for one in reversed(self._mentions) if one.paragraph == self._paragraph)
        return next((mention.entity for mention in here if kind in mention.entity.classes), None)
