"""Writes docs/ontology-reference.md from the ontology and the named queries. `make docs` runs it."""

import itertools
from collections.abc import Iterable
from pathlib import Path

from perspective_nlg.api.queries import dataset, named_queries
from perspective_nlg.knowledge.dataset import Answer

PAGE = Path(__file__).with_name("ontology-reference.md")

_TERMS = """SELECT ?term ?comment ?link {{
    ?term a {kind} FILTER isIRI(?term)
    OPTIONAL {{ ?term {said} ?comment }}
    OPTIONAL {{ ?term {link} ?link FILTER (isIRI(?link) && ?link != owl:NamedIndividual) }}
}} ORDER BY LCASE(STR(?term)) ?term ?link"""
_ABOVE = "rdfs:subClassOf|owl:equivalentClass/owl:intersectionOf/rdf:rest*/rdf:first"
_SECTIONS = (
    ("Classes", "A kind of", "owl:Class", _ABOVE, "rdfs:comment"),
    ("Properties that link", "Value", "owl:ObjectProperty", "rdfs:range", "rdfs:comment"),
    ("Properties that give a value", "Value", "owl:DatatypeProperty", "rdfs:range", "rdfs:comment"),
    ("Individuals", "Class", "owl:NamedIndividual", "a", "rdfs:label"),
)


def _table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [list(header), ["---" for _ in header], *rows]
    return "\n".join(f"| {' | '.join(cell.replace('|', '&#124;') for cell in line)} |" for line in lines)


def _rows(answer: Answer) -> Iterable[list[str]]:
    def short(iri: object) -> str:
        prefix, namespace = next(pair for pair in answer.prefixes.items() if str(iri).startswith(pair[1]))
        return f"`{prefix}:{str(iri).removeprefix(namespace)}`"

    for (term, comment), rows in itertools.groupby(answer, lambda row: (row["term"], row["comment"])):
        links = dict.fromkeys(short(row["link"]) for row in rows if row["link"])
        yield [short(term), ", ".join(links), " ".join(str(comment or "").split())]


def reference() -> str:
    known = dataset()
    blocks = [
        "# Ontology reference",
        "`make docs` writes this page from the baseball ontology. [SPARQL](sparql.md) explains\n"
        "queries, and [Domains](authoring/domains.md#inference) explains inference.",
    ]
    for title, column, kind, link, said in _SECTIONS:
        answer = known.query(_TERMS.format(kind=kind, link=link, said=said))
        blocks += [f"## {title}", _table(("Term", column, "Meaning"), _rows(answer))]
    queries = ((f"`{name}`", query.description) for name, query in named_queries().items())
    return "\n\n".join([*blocks, "## Named queries", _table(("Name", "Gives"), queries)]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
