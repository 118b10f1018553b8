"""What `--why-not` can be asked about, and what it is for a story to hold each."""

from dataclasses import dataclass, field

from perspective_nlg.briefing import Brief
from perspective_nlg.errors import AbsentError, suggestion
from perspective_nlg.finding import Finder, plain
from perspective_nlg.knowledge.base import KnowledgeBase, Node, members
from perspective_nlg.planning.candidates import Candidate, Task
from perspective_nlg.planning.operators import Operator, Rhetoric
from perspective_nlg.planning.tree import Message, Span
from perspective_nlg.publishing.reasons import Kind
from perspective_nlg.realization.realizer import Realizer
from perspective_nlg.writer import Written

#: The spans from the top of a plan down to an operator's, or down to a message and the message itself.
Path = tuple[Span | Message, ...]


@dataclass(slots=True)
class Thing:
    """An event is told by a message that conveys it, and a person by one that names him or her."""

    kind: Kind
    value: Node | Operator
    _rhetoric: Rhetoric
    _brief: Brief
    _realizer: Realizer
    _verdicts: dict[Task, bool] = field(default_factory=dict)

    @property
    def node(self) -> Node | None:
        return self.value if isinstance(self.value, Node) else None

    def __str__(self) -> str:
        return repr(self.value) if isinstance(self.value, Node) else self.value.name

    def held_by(self, one: Operator | Candidate | Task) -> bool:
        if not isinstance(one, Task):
            return self.value is (one.operator if isinstance(one, Candidate) else one)
        if one not in self._verdicts:
            self._verdicts[one] = self._said_by(one)
        return self._verdicts[one]

    def rule_out(self, written: Written) -> None:
        """These messages name the person when they stand alone, but did not in a story."""
        self._verdicts |= {message.task: False for message, _ in written.plan.root.walk()}

    def paths(self, written: Written) -> list[Path]:
        """Where a story holds it."""
        root = written.plan.root
        if isinstance(self.value, Operator):
            return [path for path in _paths(root) if getattr(path[-1], "operator", None) is self.value]
        sentences = [one for one in written.sentences if self.kind is Kind.EVENT or self.value in one.named]
        messages: list[Message] = []
        for sentence in sentences:
            own = [message for message in sentence.messages if self.held_by(message.task)]
            messages += own or sentence.messages[: self.kind is Kind.PERSON]
        return [(*above, message) for message, above in root.walk() if message in messages]

    def _said_by(self, message: Task) -> bool:
        scope = self._brief.scope
        if self.kind is Kind.PERSON:
            return self.value in self._realizer.named_by(message, scope, self._brief.seed)
        declared = self._rhetoric.messages[message.name]
        row = dict(zip(declared.parameters, message.arguments, strict=True))
        facts = (fact.subject for fact in declared.facts if self.node and not fact.aspect)
        return any(self.value in members(subject.evaluate(row, scope)) for subject in facts)


def _paths(span: Span) -> list[Path]:
    below = (branch.node for branch in span.branches if isinstance(branch.node, Span))
    return [(span,), *((span, *path) for child in below for path in _paths(child))]


def thing_named(
    name: str, rhetoric: Rhetoric, base: KnowledgeBase, brief: Brief, realizer: Realizer
) -> Thing:
    finder = Finder(base, brief.subject)
    for kind in (Kind.EVENT, Kind.PERSON):
        if node := finder.find(kind.title(), name):
            return Thing(kind, node, rhetoric, brief, realizer)
    if operator := rhetoric.operators.get(plain(name)):
        return Thing(Kind.OPERATOR, operator, rhetoric, brief, realizer)
    hint = suggestion(plain(name), [*finder.keys("Event"), *finder.keys("Person"), *rhetoric.operators])
    raise AbsentError(f"no event, person or operator is known as {name!r}{hint}", subject=brief.subject)
