"""How subjects are laid out in named graphs, so that the union of the graphs holds no triple twice."""

from dataclasses import dataclass
from typing import Self

import pyoxigraph as ox

ONTOLOGY = ox.NamedNode("urn:perspective-nlg:ontology")
SHARED = ox.NamedNode("urn:perspective-nlg:shared")
#: The data as a whole, which has the notices that its sources ask for as its RIGHTS.
DATA = ox.NamedNode("urn:perspective-nlg:data")
RIGHTS = ox.NamedNode("http://purl.org/dc/terms/rights")


@dataclass(frozen=True, slots=True)
class Graphs:
    """A subject's triples, as N-Triples.

    Its `own` name the subject, an IRI below the subject's, or a blank node, and go in the graph `name`.
    The rest, such as a person's name, may recur in other subjects, and go in SHARED.
    """

    name: str
    own: bytes
    shared: bytes

    @classmethod
    def of(cls, ntriples: bytes, notice: str, name: str) -> Self:
        local = (f"<{name}>".encode(), f"<{name}/".encode(), b"_:")
        own: list[bytes] = []
        shared = [f"{DATA} {RIGHTS} {ox.Literal(notice)} .\n".encode()] if notice else []
        for line in ntriples.splitlines(keepends=True):
            mine = line.startswith(local) or line.split(b" ", 2)[-1].startswith(local)
            (own if mine else shared).append(line)
        return cls(name, b"".join(own), b"".join(shared))

    def nquads(self) -> bytes:
        """The quickest format to load. A line of N-Triples has no break but its last."""
        parts = ((ox.NamedNode(self.name), self.own), (SHARED, self.shared))
        return b"".join(ntriples.replace(b" .\n", f" {name} .\n".encode()) for name, ntriples in parts)
