"""The knowledge base of one subject, as the planner and the grammar see it."""

import functools
import re
from collections.abc import Callable, Mapping
from typing import Any, cast

import pyoxigraph as ox

from perspective_nlg.knowledge.inference import Reasoner
from perspective_nlg.knowledge.ontology import local_name
from perspective_nlg.knowledge.sparql import RDF_TYPE, XSD

#: A Node, a number, a string, a truth value, a tuple of several of these, or None for nothing.
#: Library expressions are dynamically typed, so their values are too.
Value = Any
Row = dict[str, Value]

_SUBQUERY = re.compile(r"\s*\{\s*SELECT\s", re.IGNORECASE)
_CONVERSIONS: dict[ox.NamedNode, Callable[[str], Value]] = {
    ox.NamedNode(XSD + "integer"): int,
    ox.NamedNode(XSD + "decimal"): float,
    ox.NamedNode(XSD + "double"): float,
    ox.NamedNode(XSD + "boolean"): lambda text: text in ("true", "1"),
}


class _Properties(dict[str, Value]):
    """Looks each property up in the store when it is first asked for."""

    __slots__ = ("lookup",)
    lookup: Callable[[str], Value]

    def __missing__(self, name: str) -> Value:
        value = self[name] = self.lookup(name)
        return value


class Node:
    """An individual. A knowledge base has one Node for each IRI, so nodes compare by identity."""

    __slots__ = ("_base", "_classes", "_values", "get", "iri", "memo", "term")

    def __init__(self, base: "KnowledgeBase", term: ox.NamedNode | ox.BlankNode) -> None:
        self._base = base
        self.term = term
        self.iri = term.value
        #: What has been worked out about it, for all of a subject's stories.
        self.memo: dict[object, Value] = {}
        self._values = _Properties()
        self._values.lookup = functools.partial(base.lookup, self)
        #: The value of a property, by its local name; `^name` follows it backwards.
        self.get: Callable[[str], Value] = self._values.__getitem__
        self._classes: frozenset[str] | None = None

    def set(self, name: str, value: Value) -> None:
        """Show another value for a property, as a house style does for a name. The store is unchanged."""
        self._values[name] = value

    @property
    def classes(self) -> frozenset[str]:
        if self._classes is None:
            self._classes = self._base.classes(self)
        return self._classes

    def __repr__(self) -> str:
        return str(self.get("label") or local_name(self.iri))


def members(value: Value) -> tuple[Value, ...]:
    """Any value as a tuple: none, one or several."""
    return value if type(value) is tuple else () if value is None else (value,)


def gathered(values: list[Value]) -> Value:
    """The inverse of `members`."""
    return None if not values else values[0] if len(values) == 1 else tuple(values)


def natural_order(value: Value) -> tuple[float, str]:
    """A sort key that is the same on every run: individuals by `pn:index`, then by IRI."""
    if type(value) is Node:
        return (members(value.get("index")) or (0,))[0], value.iri
    return (value, "") if isinstance(value, int | float) else (0, str(value))


class KnowledgeBase:
    """The facts about one subject, and all that the ontology and its rules infer from them."""

    def __init__(self, reasoner: Reasoner, turtle: str) -> None:
        self.store = ox.Store()
        self.store.load(turtle, ox.RdfFormat.TURTLE)
        reasoner.infer(self.store)
        self._ontology = reasoner.ontology
        self._prefixes = reasoner.prefixes
        self._nodes: dict[object, Node] = {}
        self._answers: dict[str, list[Row]] = {}

    def node(self, iri: str) -> Node:
        return cast(Node, self._value(ox.NamedNode(iri)))

    def select(self, pattern: str, given: Mapping[str, Value] | None = None, limit: int = 0) -> list[Row]:
        """The solutions of a group graph pattern, in a fixed order. Each query is run once."""
        values = "".join(f"VALUES ?{name} {{ {_term(value)} }} " for name, value in (given or {}).items())
        # The values go inside the group, where its filters see them. A subquery must fill its own group.
        body = f"{pattern} }}" if _SUBQUERY.match(pattern) else pattern.strip()[1:]
        query = f"SELECT DISTINCT * WHERE {{ {values}{body}" + f"\nLIMIT {limit}" * bool(limit)
        if query not in self._answers:
            solutions = cast(ox.QuerySolutions, self.store.query(query, prefixes=self._prefixes))
            names = [variable.value for variable in solutions.variables]
            rows = [dict(zip(names, map(self._value, solution), strict=True)) for solution in solutions]
            names.sort()
            rows.sort(key=lambda row: [natural_order(row[name]) for name in names])
            self._answers[query] = rows
        return self._answers[query]

    def lookup(self, node: Node, name: str) -> Value:
        predicates, convert = self._ontology.predicates, self._value
        if name[0] == "^":
            quads = self.store.quads_for_pattern(None, predicates[name[1:]], node.term)
            values = [convert(quad.subject) for quad in quads]
        else:
            quads = self._home(node).quads_for_pattern(node.term, predicates[name], None)
            values = [convert(quad.object) for quad in quads]
        if len(values) > 1:
            values.sort(key=None if name == "index" else natural_order)
        return gathered(values)

    def classes(self, node: Node) -> frozenset[str]:
        quads = self._home(node).quads_for_pattern(node.term, RDF_TYPE, None)
        return frozenset(local_name(cast(ox.NamedNode, quad.object).value) for quad in quads)

    def _home(self, node: Node) -> ox.Store:
        return self._ontology.store if node.iri in self._ontology.subjects else self.store

    def _value(self, term: Any) -> Value:
        if type(term) is ox.Literal:
            return _CONVERSIONS.get(term.datatype, str)(term.value)
        if term is None:
            return None
        node = self._nodes.get(term)
        if node is None:
            node = self._nodes[term] = Node(self, term)
        return node


def _term(value: Value) -> str:
    if value is None:
        return "UNDEF"
    return " ".join(str(one.term if type(one) is Node else ox.Literal(one)) for one in members(value))
