"""Microplanning: what the reader knows when each message arrives, and the clause that suits that moment."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from perspective_nlg.errors import LibraryError, PnlgError
from perspective_nlg.knowledge.base import Node, Value, gathered
from perspective_nlg.knowledge.expressions import Scope
from perspective_nlg.planning.candidates import Task
from perspective_nlg.planning.operators import Depth
from perspective_nlg.planning.tree import Message, Span
from perspective_nlg.realization.filling import Filled, Filler
from perspective_nlg.realization.frames import CLAUSE, Grammar, Variant
from perspective_nlg.realization.layout import Placed, lay_out
from perspective_nlg.realization.structure import Clause, as_clause, lemmas, with_verbs

#: What a message's frame can ask about the story so far. See docs/authoring/frames.md.
VARIABLES = frozenset({"event", "previous", "latest", "earlier", "next", "topic", "opens", "before", "after"})
FUNCTIONS = {"mentioned": 1, "told": 1, "said": 2, "banned": 1}
#: For how many messages a verb still rings in the reader's ear.
_ECHO = 2


class UnsayableError(PnlgError):
    """No variant of a message's frame can be filled."""

    def __init__(self, message: Task) -> None:
        super().__init__(f"no variant of the frame {message.name} can word {message}")
        self.message = message


class Utterance(Struct, frozen=True):
    """A message in its place, with its clause. `rules` names any tense rule that applied."""

    message: Message
    paragraph: int
    scope: Scope
    clause: Clause
    variant: Variant
    rules: tuple[str, ...]


class Discourse:
    def __init__(self, grammar: Grammar, filler: Filler, scope: Scope) -> None:
        self._grammar, self._filler, self._scope = grammar, filler, scope

    def utter(self, root: Span) -> dict[Message, Utterance]:
        placed = lay_out(root, self._scope)
        utterances: dict[Message, Utterance] = {}
        depths: dict[tuple[str, Value], Depth] = {}
        earlier: list[Node] = []
        for at, here in enumerate(placed):
            before = placed[at - 1] if at and placed[at - 1].paragraph == here.paragraph else None
            after = next((one for one in placed[at + 1 : at + 2] if one.paragraph == here.paragraph), None)
            previous = [
                event for one in placed[:at] if one.paragraph == here.paragraph for event in one.events
            ]
            variables = {
                "event": gathered(here.events[:1]),
                "previous": gathered(previous[-1:]),
                "latest": gathered(earlier[-1:]),
                "earlier": gathered(earlier),
                "next": gathered(after.events[:1]) if after else None,
                "topic": utterances[before.message].clause.agent if before else None,
                "opens": here.opens,
                "before": before.message.task.name if before else None,
                "after": after.message.task.name if after else None,
            }
            recent = [utterances[one.message].clause for one in placed[max(0, at - _ECHO) : at]]
            self._filler.stale = self._filler.lexicon.with_synonyms(lemmas(recent))
            utterances[here.message] = self._utterance(here, self.scope_with(variables, dict(depths)))
            earlier += here.events
            depths.update({(one.aspect, one.subject): one.depth for one in here.message.conveyed})
        self._filler.stale = frozenset()
        return utterances

    def scope_with(self, variables: dict[str, Value], depths: dict[tuple[str, Value], Depth]) -> Scope:
        functions: dict[str, Callable[..., Value]] = {
            "mentioned": lambda subject: ("", subject) in depths,
            "banned": self._filler.style.bans,
            "told": lambda subject: depths.get(("", subject), 0) >= Depth.TELL,
            "said": lambda aspect, subject: (aspect, subject) in depths,
        }
        return self._scope.varied(variables, functions)

    def in_form(self, task: Task, form: str, scope: Scope) -> Filled | None:
        frame = self._grammar.frames.get((task.name, form))
        return self._filler.fill(frame, task.arguments, scope) if frame else None

    def _utterance(self, here: Placed, scope: Scope) -> Utterance:
        filled = self.in_form(here.message.task, CLAUSE, scope)
        if not filled:
            raise UnsayableError(here.message.task)
        clause = as_clause(filled.phrase)
        if not clause:
            raise LibraryError("a message's frame needs a subject and a <verb>", filled.variant.place)
        rules = [
            rule.name for rule in self._grammar.perfects if all(t.evaluate({}, scope) for t in rule.tests)
        ]
        if rules:
            clause = replace(
                clause, predicate=with_verbs(clause.predicate, lambda v: replace(v, perfect=True))
            )
        return Utterance(here.message, here.paragraph, scope, clause, filled.variant, tuple(rules[:1]))
