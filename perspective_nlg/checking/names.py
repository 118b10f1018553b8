"""Whether the names that a domain uses are ones that it declares."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from perspective_nlg.errors import LibraryError, Place, UnreadError, nearest, suggestion
from perspective_nlg.knowledge.expressions import FUNCTIONS, Kind, Use
from perspective_nlg.library import Domain
from perspective_nlg.planning import ordering
from perspective_nlg.realization import discourse, referring

#: What every expression can ask about the request, besides the subject. See docs/authoring/operators.md.
REQUEST = frozenset(
    {"side", "focus", "audience", "length", "budget", "allowance", "pinned", "dropped", "retold"}
)

Faults = Iterator[LibraryError]


class Names:
    """A name in text that could not be read is `excused`, so that one slip makes one error."""

    def __init__(self, domain: Domain, errors: Iterable[LibraryError]) -> None:
        self.domain = domain
        self.excused = {name for error in errors if isinstance(error, UnreadError) for name in error.names}
        self.request = REQUEST | {domain.manifest.subject}
        self.functions: dict[str, int | None] = {name: count for name, (_, count) in FUNCTIONS.items()}
        self.functions |= discourse.FUNCTIONS | referring.FUNCTIONS | ordering.FUNCTIONS
        self.functions |= {name: len(one.parameters) for name, one in domain.definitions.items()}

    def unknown(self, what: str, name: str, known: Collection[str], place: Place, advice: str) -> Faults:
        if name not in known and name not in self.excused:
            yield LibraryError(f"{what} {name}{suggestion(name, known, advice)}", place)

    def relation(self, name: str, place: Place) -> Faults:
        known = self.domain.rhetoric.relations
        advice = f"use one of {', '.join(known)}, or declare `relation {name}`"
        return self.unknown("unknown relation", name, known, place, advice)

    def term(self, kind: Kind, name: str, place: Place) -> Faults:
        ontology = self.domain.reasoner.ontology
        known = ontology.classes if kind is Kind.CLASS else ontology.properties
        what = "owl:Class" if kind is Kind.CLASS else "owl:ObjectProperty or owl:DatatypeProperty"
        advice = f"declare it as an {what} in ontology/{self.domain.name}.ttl"
        return self.unknown(f"the ontology has no {kind}", name, known, place, advice)

    def uses(self, uses: Iterable[Use], bound: Collection[str]) -> Faults:
        for use in uses:
            if use.kind is Kind.VARIABLE:
                if use.name not in bound and use.name not in self.request:
                    advice = "make it a parameter, or bind it on an earlier line"
                    yield unbound(use.name, {*bound, *self.request}, use.place, advice)
            elif use.kind is Kind.FUNCTION:
                yield from self.function(use, bound)
            elif use.kind is not Kind.TEXT:
                yield from self.term(use.kind, use.name, use.place)

    def function(self, use: Use, bound: Collection[str]) -> Faults:
        name = use.name
        if name in self.domain.definitions:
            parameters = self.domain.definitions[name].parameters
            yield from arity(name, len(use.arguments), parameters, use.place)
        elif name in self.functions:
            if (wanted := self.functions[name]) is not None:
                yield from arity(name, len(use.arguments), ["value"] * wanted, use.place)
        elif not use.arguments and (name in bound or name in self.request):
            yield LibraryError(f"a variable starts with a question mark; did you mean ?{name}?", use.place)
        elif any(name == frame for frame, _ in self.domain.grammar.frames):
            cause = f"{name} is a frame, and has no value; call it alone in a frame's braces, or `define` it"
            yield LibraryError(cause, use.place)
        else:
            advice = "`define` it" + ("" if use.arguments else f', or write the text as "{name}"')
            yield from self.unknown("unknown function or definition", name, self.functions, use.place, advice)


def unbound(name: str, known: set[str], place: Place, advice: str) -> LibraryError:
    near = nearest(name, known - {name})
    return LibraryError(f"nothing binds ?{name}; {f'did you mean ?{near}?' if near else advice}", place)


def arity(name: str, given: int, parameters: Sequence[str], place: Place, kind: str = "") -> Faults:
    if given != (wanted := len(parameters)):
        heading = f"{name}({', '.join(f'?{one}' for one in parameters)})"
        cause = f"{kind} {name} takes {wanted} argument{'s' * (wanted != 1)}, not {given}; write {heading}"
        yield LibraryError(cause.strip(), place)
