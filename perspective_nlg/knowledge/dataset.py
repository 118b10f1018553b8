"""Many subjects in one store, with the ontology, for users' queries."""

import datetime
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

import pyoxigraph as ox

from perspective_nlg.errors import PnlgError, UsageError
from perspective_nlg.knowledge import sparql
from perspective_nlg.knowledge.graphs import DATA, ONTOLOGY, RIGHTS, SHARED, Graphs
from perspective_nlg.knowledge.inference import Reasoner

if TYPE_CHECKING:
    import rdflib

Row = TypeVar("Row")
Term = ox.NamedNode | ox.BlankNode | ox.Literal | ox.Triple
Plain = str | int | float | bool | datetime.date | None

_CONVERSIONS: dict[str, Callable[[str], Plain]] = {
    "integer": int,
    "decimal": float,
    "double": float,
    "float": float,
    "boolean": lambda text: text in ("true", "1"),
    "date": datetime.date.fromisoformat,
}


class UnknownTermWarning(UserWarning):
    """A query uses a term that the ontology lacks, and so matches nothing there."""


class BadQueryError(sparql.QueryError, UsageError):
    """A user's query that cannot be run. `text` is the line at fault."""

    def __init__(self, cause: str, line: int = 0, column: int = 0, text: str = "") -> None:
        super().__init__(cause, line, column)
        self.text = text

    def __str__(self) -> str:
        lead = "".join(letter if letter == "\t" else " " for letter in self.text[: self.column - 1])
        return super().__str__() + (f"\n  {self.text}\n  {lead}^" if self.text else "")


class TooManyRowsError(PnlgError):
    """An answer that was cut short would pass for the whole, so a longer one is refused."""


@dataclass(frozen=True, slots=True)
class Answer:
    """Iterating gives each row as a dictionary of plain values; `terms` holds the same rows as RDF terms.

    ASK sets `truth`. CONSTRUCT and DESCRIBE set `is_graph`, and give rows of subject, predicate and object.
    `notices` are the credits that the data's sources ask for.
    """

    variables: tuple[str, ...]
    terms: tuple[tuple[Term | None, ...], ...]
    prefixes: Mapping[str, str]
    notices: tuple[str, ...]
    truth: bool | None = None
    is_graph: bool = False
    triples: tuple[ox.Triple, ...] = ()

    def __iter__(self) -> Iterator[dict[str, Plain]]:
        return (dict(zip(self.variables, map(plain_value, row), strict=True)) for row in self.terms)

    def __len__(self) -> int:
        return len(self.terms)

    def __bool__(self) -> bool:
        return bool(self.truth or self.terms)

    def __repr__(self) -> str:
        return f"Answer({list(self) if self.truth is None else self.truth})"


def plain_value(term: Term | None) -> Plain:
    """A literal as its Python value, or its text if it has none; an IRI as a string."""
    if not isinstance(term, ox.Literal):
        return None if term is None else term.value if isinstance(term, ox.NamedNode) else str(term)
    try:
        return _CONVERSIONS.get(term.datatype.value.removeprefix(sparql.XSD), str)(term.value)
    except ValueError:
        return term.value


def inferred(reasoner: Reasoner, turtle: str) -> bytes:
    """One subject's facts and all that follows from them, as N-Triples for `Dataset.add`.

    Each subject is inferred alone, because a rule takes all that it sees to be about one subject.
    """
    store = ox.Store()
    store.load(turtle, ox.RdfFormat.TURTLE)
    reasoner.infer(store)
    return store.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=ox.DefaultGraph()) or b""


def ontology_of(reasoner: Reasoner) -> bytes:
    return reasoner.ontology.store.dump(format=ox.RdfFormat.N_TRIPLES, from_graph=ox.DefaultGraph()) or b""


def _graphs(query: str, default: Sequence[str], named: Sequence[str]) -> dict[str, Any]:
    """pyoxigraph's arguments. Asking it for the union would override the query's own FROM."""
    if not default and not named:
        words = (word.upper() for word, _ in sparql.tokens(query, "word"))
        return {"use_default_graph_as_union": "FROM" not in words}
    try:
        return {"default_graph": [*map(ox.NamedNode, default)], "named_graphs": [*map(ox.NamedNode, named)]}
    except ValueError as error:
        raise BadQueryError(f"a graph's name is not an IRI: {error}") from None


def _at_most(rows: Iterable[Row], most: int | None) -> tuple[Row, ...]:
    kept = tuple(itertools.islice(rows, None if most is None else most + 1))
    if most is not None and len(kept) > most:
        raise TooManyRowsError(f"the answer is over the limit of {most:,} rows; use LIMIT")
    return kept


class Queryable:
    """The ontology and any number of subjects, in named graphs. A query's default graph is their union."""

    def __init__(self, reasoner: Reasoner, store: ox.Store) -> None:
        self._reasoner = reasoner
        self._store = store

    def vet(self, query: str) -> list[str]:
        """Raises BadQueryError, or returns a warning for each term that the ontology lacks."""
        try:
            sparql.vet(query, self._reasoner.prefixes)
        except sparql.QueryError as error:
            text = "".join(query.split("\n")[error.line - 1 : error.line]).rstrip()
            raise BadQueryError(error.cause, error.line, error.column, text) from None
        except RuntimeError as error:
            raise BadQueryError(str(error)) from None
        return list(dict.fromkeys(warning for _, warning in self._reasoner.unknown_terms(query)))

    def query(
        self, query: str, default_graphs: Sequence[str] = (), named_graphs: Sequence[str] = ()
    ) -> Answer:
        """Run a SELECT, ASK, CONSTRUCT or DESCRIBE query, which needs no lines for the library's prefixes.

        The graphs, if any are given, stand in place of the query's FROM and FROM NAMED.
        """
        self.vet(query)
        return self.answer(query, default_graphs, named_graphs)

    def answer(
        self, query: str, default_graphs: Sequence[str], named_graphs: Sequence[str], most: int | None = None
    ) -> Answer:
        """To a query that has been vetted. Raises TooManyRowsError as soon as it is over `most` rows."""
        notices = sorted(
            str(plain_value(quad.object)) for quad in self._store.quads_for_pattern(DATA, RIGHTS, None)
        )
        empty = Answer((), (), self._reasoner.prefixes, tuple(notices))
        graphs = _graphs(query, default_graphs, named_graphs)
        result = self._store.query(query, prefixes=self._reasoner.prefixes, **graphs)
        if isinstance(result, ox.QueryBoolean):
            return replace(empty, truth=bool(result))
        if isinstance(result, ox.QuerySolutions):
            variables = tuple(variable.value for variable in result.variables)
            return replace(empty, variables=variables, terms=_at_most(map(tuple, result), most))
        triples = tuple(sorted(set(_at_most(result, most)), key=str))
        rows = tuple((triple.subject, triple.predicate, triple.object) for triple in triples)
        names = ("subject", "predicate", "object")
        return replace(empty, variables=names, terms=rows, is_graph=True, triples=triples)

    def graph(self) -> "rdflib.Graph":
        """A view of this store, not a copy. Its own `query` is rdflib's, and is not vetted."""
        from perspective_nlg.knowledge.union import union

        return union(self._store, self._reasoner.prefixes, self)


class Dataset(Queryable):
    """In memory."""

    def __init__(self, reasoner: Reasoner) -> None:
        super().__init__(reasoner, ox.Store())
        self._store.load(ontology_of(reasoner), ox.RdfFormat.N_TRIPLES, to_graph=ONTOLOGY)

    def add(self, ntriples: bytes, notice: str = "", subject: str = SHARED.value) -> None:
        """`subject` is the IRI of what the triples are about, and names their graph."""
        self._store.load(Graphs.of(ntriples, notice, subject).nquads(), ox.RdfFormat.N_QUADS)
