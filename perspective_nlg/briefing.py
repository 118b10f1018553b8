"""Turns a request into a brief for each story."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from perspective_nlg.errors import InputError, UsageError, suggestion
from perspective_nlg.finding import Finder
from perspective_nlg.knowledge.base import KnowledgeBase, Node, gathered, members
from perspective_nlg.knowledge.expressions import Scope
from perspective_nlg.library import Domain, Length, Manifest
from perspective_nlg.planning import ordering
from perspective_nlg.planning.candidates import Directions
from perspective_nlg.request import Request, Retelling
from perspective_nlg.subjects import Facts

#: More than a retelling ever spends on its opening, or on an event and its share of a topic sentence.
_AMPLE_WORDS = 100


@dataclass(frozen=True, slots=True)
class Brief:
    """`words` is the ceiling, less the words of the editor's `notes`."""

    subject: str
    root: Node
    perspective: str
    side: Node | None
    scope: Scope
    words: int
    price: float
    seed: str
    directions: Directions
    notes: tuple[tuple[Node, str], ...]


def length_of(manifest: Manifest, asked: str | int) -> tuple[str, Length]:
    """A number of words is priced as the shortest named length that holds it."""
    if asked in manifest.lengths:
        return str(asked), manifest.lengths[str(asked)]
    if not (str(asked).isdecimal() and int(asked) > 0):
        raise UsageError(f"a length is {', '.join(manifest.lengths)} or a number of words, not {asked!r}")
    ranked = sorted(manifest.lengths.items(), key=lambda item: item[1].words)
    name, named = next((item for item in ranked if item[1].words >= int(asked)), ranked[-1])
    return name, Length(int(asked), named.price)


def audience_of(manifest: Manifest, asked: str | None) -> str:
    if asked and asked not in manifest.audiences:
        raise UsageError(f"an audience is one of {', '.join(manifest.audiences)}, not {asked!r}")
    return asked or manifest.audiences[0]


def briefs(
    domain: Domain, base: KnowledgeBase, subject: str, facts: Facts, request: Request
) -> Iterator[Brief]:
    root, finder = base.node(facts.iri), Finder(base, subject)
    if faults := members(root.get("fault")):
        raise InputError("; ".join(sorted(faults)), subject=subject)
    name, length = length_of(domain.manifest, request.length)
    notes = tuple((finder.one("Event", note.play), " ".join(note.text.split())) for note in request.notes)
    pinned = [finder.one("Event", key) for key in request.pin] + [event for event, _ in notes]
    dropped = [finder.one("Event", key) for key in request.drop]
    if both := set(pinned) & set(dropped):
        raise UsageError(f"{both.pop()!r} cannot be dropped and also pinned or given a note")
    allowance = length.words - sum(len(text.split()) for _, text in notes)
    variables = {
        domain.manifest.subject: root,
        "focus": finder.one("Person", request.focus) if request.focus else None,
        "audience": audience_of(domain.manifest, request.audience),
        "length": name,
        "budget": length.words,
        "allowance": allowance,
        "dropped": gathered(dropped),
        "pinned": gathered(list(dict.fromkeys(pinned))),
    }
    perspectives = finder.perspectives(root, request.perspective)
    _restyle(domain, base, request)
    scope = Scope(variables, domain.definitions, inputs=domain.inputs)
    for perspective in perspectives:
        side, label = perspective.get("favours"), perspective.get("label")
        brief = Brief(
            subject,
            root,
            label,
            side,
            scope.varied({"side": side}),
            allowance,
            length.price,
            f"{request.seed}|{subject}|{label}",
            Directions(frozenset(pinned), frozenset(dropped)),
            notes,
        )
        yield _retold(brief, domain, finder, request.retelling, request.seed) if request.retelling else brief


def _retold(brief: Brief, domain: Domain, finder: Finder, asked: Retelling, seed: int) -> Brief:
    """Its events are pinned and all others dropped."""
    listed = [*(finder.one("Event", key) for key in asked.events), *members(brief.scope.variables["pinned"])]
    events = [event for event in dict.fromkeys(listed) if event not in brief.directions.dropped]
    if not events:
        raise InputError("there is nothing to retell", subject=brief.subject)
    segments = ordering.arrange(events, asked.order, domain.grouping, brief.scope)
    variables = {
        **brief.scope.variables,
        "retold": gathered([event for segment in segments for event in segment.events]),
        "side": None if asked.same_wording else brief.side,
    }
    return replace(
        brief,
        scope=Scope(variables, {**brief.scope.definitions, **ordering.functions(segments)}),
        words=brief.words if asked.limited else _AMPLE_WORDS * (len(events) + 1),
        seed=f"{seed}|{brief.subject}" if asked.same_wording else brief.seed,
        directions=Directions(frozenset(events), frozenset(finder.all("Event")).difference(events)),
    )


def _restyle(domain: Domain, base: KnowledgeBase, request: Request) -> None:
    known = domain.reasoner.ontology.properties
    for identifier, names in request.style.names.items():
        for name, value in names.items():
            if name not in known:
                raise UsageError(
                    f"the style's names.{identifier} has an unknown key {name}{suggestion(name, known)}"
                )
            for row in base.select("{ ?thing pn:id ?id }", {"id": identifier}):
                row["thing"].set(name, value)
