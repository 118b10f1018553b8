"""Puts a plan's messages in a line, and decides where the paragraphs break."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from perspective_nlg.knowledge.base import Node, Value
from perspective_nlg.knowledge.expressions import Scope
from perspective_nlg.planning.operators import Unit
from perspective_nlg.planning.tree import Message, Span

#: The core ontology's class of things that happen.
EVENT = "Event"
#: The grammar's definition that says, from the words so far and those to come, whether a paragraph breaks
#: at the edge of a passage.
BREAK_OFF = "break-off"
#: Its definition that says whether a paragraph runs on from the one before. It also gets the first argument
#: of the message on each side, and the name of the second. The opening paragraph always stands alone.
RUN_ON = "run-on"


class Placed(Struct, frozen=True):
    """`opens` holds the relations of the spans that the message begins."""

    message: Message
    opens: tuple[str, ...] = ()
    paragraph: int = 0

    @property
    def events(self) -> list[Node]:
        return events_of(self.message)


def events_of(message: Message) -> list[Node]:
    subjects = dict.fromkeys(one.subject for one in message.conveyed if not one.aspect)
    return [subject for subject in subjects if type(subject) is Node and EVENT in subject.classes]


def lay_out(root: Span, scope: Scope) -> list[Placed]:
    runs: list[tuple[set[Unit], list[Placed]]] = [(set(), [])]
    for item in _flatten(root):
        if isinstance(item, Placed):
            runs[-1][1].append(item)
        elif runs[-1][1]:
            runs.append(({item}, []))
        else:
            runs[-1][0].add(item)

    laid: list[Placed] = []
    paragraph = so_far = 0
    for edges, run in runs:
        coming = sum(one.message.type.words for one in run)
        if Unit.PARAGRAPH not in edges:
            breaks = _asks(scope, BREAK_OFF, so_far, coming)
        elif run and laid and laid[-1].paragraph != laid[0].paragraph:
            about = _about(laid[-1]), _about(run[0])
            breaks = not _asks(scope, RUN_ON, so_far, coming, *about, run[0].message.task.name)
        else:
            breaks = True
        if breaks:
            paragraph, so_far = paragraph + 1, 0
        so_far += coming
        laid += [replace(one, paragraph=paragraph) for one in run]
    return laid


def _asks(scope: Scope, name: str, *arguments: Value) -> bool:
    return name in scope.definitions and bool(scope.call(name, list(arguments)))


def _about(placed: Placed) -> Value:
    return next(iter(placed.message.task.arguments), None)


def _flatten(span: Span) -> Iterator[Placed | Unit]:
    """The messages in order, with a unit at each edge of a paragraph or passage that holds any."""
    unit = span.operator.unit
    edge = [unit] if unit and unit is not Unit.SENTENCE and next(span.walk(), None) else []
    yield from edge
    for branch in span.branches:
        opens = (branch.relation,) if branch.relation else ()
        for item in _flatten(branch.node) if isinstance(branch.node, Span) else [Placed(branch.node)]:
            if isinstance(item, Placed):
                item, opens = replace(item, opens=item.opens + opens), ()
            yield item
    yield from edge
