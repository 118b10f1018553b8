"""From an RST tree to sentences that know where they came from."""

from msgspec import Struct

from perspective_nlg.errors import Place
from perspective_nlg.knowledge.base import Node
from perspective_nlg.knowledge.expressions import Scope
from perspective_nlg.planning.candidates import Task
from perspective_nlg.planning.tree import Message, Span
from perspective_nlg.realization.aggregation import Aggregator
from perspective_nlg.realization.discourse import Discourse, UnsayableError
from perspective_nlg.realization.filling import Filler
from perspective_nlg.realization.frames import CLAUSE, HEADLINE, Grammar
from perspective_nlg.realization.lexicon import Lexicon
from perspective_nlg.realization.referring import Referrer
from perspective_nlg.realization.structure import UNSAID, Clause, Phrase, Reference, as_clause, walk
from perspective_nlg.realization.style import Style
from perspective_nlg.realization.surface import Speaker


class Realized(Struct, frozen=True):
    """A sentence, with the frame variants that worded its messages and the rules that joined them."""

    text: str
    paragraph: int
    messages: tuple[Message, ...]
    frames: tuple[Place, ...]
    rules: tuple[str, ...]
    clause: Clause

    @property
    def named(self) -> set[Node]:
        return _named((self.clause,))


def _named(phrase: Phrase) -> set[Node]:
    return {item.entity for item in walk(phrase) if type(item) is Reference and item.role != UNSAID}


class Realizer:
    def __init__(self, grammar: Grammar, lexicon: Lexicon, style: Style) -> None:
        style.vet(lexicon)
        self._grammar, self._lexicon, self._style = grammar, lexicon, style
        self._speaker = Speaker(lexicon, style)
        self._headliner = Speaker(lexicon, style, headline=True)

    def sentences(self, root: Span, scope: Scope, seed: str) -> list[Realized]:
        """Raises UnsayableError if a message has no wording."""
        filler = self._filler(seed)
        discourse = Discourse(self._grammar, filler, scope)
        aggregator = Aggregator(self._grammar, self._lexicon, self._style, filler, discourse)
        referrer = Referrer(self._grammar, filler, scope)
        paragraphs: dict[int, int] = {}
        realized = []
        for draft in map(aggregator.arranged, aggregator.drafts(root, discourse.utter(root))):
            paragraph = paragraphs.setdefault(draft.utterances[0].paragraph, len(paragraphs) + 1)
            text = self._speaker.say(referrer.sentence((draft.clause,), paragraph))
            messages = tuple(utterance.message for utterance in draft.utterances)
            frames = tuple(variant.place for variant in draft.variants)
            rules = (*draft.rules, *referrer.rules)
            realized.append(Realized(text, paragraph, messages, frames, rules, draft.clause))
        return realized

    def headline(self, task: Task, scope: Scope, seed: str) -> str:
        filler = self._filler(seed)
        discourse = Discourse(self._grammar, filler, scope)
        filled = discourse.in_form(task, HEADLINE, discourse.scope_with({"headline": True}, {}))
        if not filled:
            raise UnsayableError(task)
        clause = as_clause(filled.phrase)
        referrer = Referrer(self._grammar, filler, scope, headline=True)
        return self._headliner.say(referrer.sentence((clause,) if clause else filled.phrase, 0))

    def named_by(self, message: Task, scope: Scope, seed: str) -> set[Node]:
        """Whom and what a message would name if it stood alone."""
        discourse = Discourse(self._grammar, self._filler(seed), scope)
        filled = discourse.in_form(message, CLAUSE, discourse.scope_with({}, {}))
        return _named(filled.phrase) if filled else set()

    def _filler(self, seed: str) -> Filler:
        return Filler(self._grammar, self._lexicon, self._style, seed, self._speaker.bans)
