"""SPARQL as this package allows it: with the library's prefixes, and never over the network."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pyoxigraph as ox

from perspective_nlg.errors import PnlgError, suggestion

CORE = "https://perspective-nlg.example/ontology/core#"
RDF_TYPE = ox.NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
XSD = "http://www.w3.org/2001/XMLSchema#"
STANDARD_PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": XSD,
    "pn": CORE,
}

_SERVICE = re.compile("(servic)e", re.IGNORECASE)
_POSITION = re.compile(r"error at (\d+):(\d+)")
_WORD = re.compile(r"[^ \t\r\n]+")
_PADDING = " " * 24
_TOKEN = re.compile(
    r"""<[^<>\s]*>|"{3}[^"]*"{3}|"(?:[^"\n\\]|\\.)*"|'[^'\n]*'|\#.*|[?$](?P<variable>\w+)"""
    r"""|(?P<term>\b[a-z][\w-]*:\w+(?:-\w+)*)|(?P<word>\b[A-Za-z]+\b)|(?P<bracket>[(){}])"""
)
_UPDATES = {"LOAD", "INSERT", "DELETE", "CLEAR", "DROP"}


class QueryError(PnlgError):
    """A query that cannot be run."""

    def __init__(self, cause: str, line: int = 0, column: int = 0) -> None:
        super().__init__(cause, line, column)
        self.cause, self.line, self.column = cause, line, column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.cause}" if self.line else self.cause


@dataclass(frozen=True, slots=True)
class Shape:
    """What a query gives: triples, or solutions that bind these variables."""

    constructs: bool
    variables: frozenset[str]


def vet(query: str, prefixes: Mapping[str, str]) -> None:
    """Raise QueryError unless `query` parses and calls no remote service."""
    shape_of(query, prefixes)


def shape_of(query: str, prefixes: Mapping[str, str]) -> Shape:
    """Raises QueryError as `vet` does.

    The word SERVICE is misspelt before parsing: that is harmless in a name or a string, and a syntax error
    wherever it is the keyword.
    """
    padded = _WORD.sub(r"\g<0>" + _PADDING, _misspelt(query))
    try:
        result = ox.Store().query(padded, prefixes=dict(prefixes))
    except SyntaxError as error:
        line, column = _word_at_fault(query, padded, str(error))
        raise QueryError(_cause(query, prefixes), line, column) from None
    except (RuntimeError, ValueError) as error:
        raise QueryError(str(error)) from None
    bound = {one.value for one in result.variables} if isinstance(result, ox.QuerySolutions) else set()
    names = frozenset(name for name in variables(query) if _misspelt(name) in bound)
    return Shape(isinstance(result, ox.QueryTriples), names)


def _misspelt(text: str) -> str:
    return _SERVICE.sub(r"\1x", text)


def _cause(query: str, prefixes: Mapping[str, str]) -> str:
    words = [word.upper() for word, _ in tokens(query, "word")]
    declared = {*prefixes, *re.findall(r"(?i)prefix\s+([\w-]+):", query)}
    if "SERVICE" in words:
        return "SERVICE is not allowed: a query reads only the data given"
    if update := next((word for word in words if word in _UPDATES), None):
        return f"{update} is not allowed: only SELECT, ASK, CONSTRUCT and DESCRIBE can be run"
    if unknown := next((term for term, _ in terms(query) if term.partition(":")[0] not in declared), None):
        prefix = unknown.partition(":")[0]
        advice = suggestion(prefix, declared, f"the prefixes are {', '.join(sorted(declared))}")
        return f"the prefix {prefix}: is not declared{advice}"
    brackets = [bracket for bracket, _ in tokens(query, "bracket")]
    for left, right in ("{}", "()"):
        if brackets.count(left) != brackets.count(right):
            return f"SPARQL syntax error; every {left} needs one {right}"
    if _ungrouped(query, words):
        return "SPARQL syntax error; a variable that is selected beside a total must be in GROUP BY"
    return (
        "SPARQL syntax error; a triple is `?subject prefix:property ?object`, with a full stop before the "
        "next, and a test is `FILTER (?a = ?b && ...)`"
    )


def _ungrouped(query: str, words: list[str]) -> bool:
    beside = re.search(r"(?i)select(\s+distinct)?\s+\?\w+[^{]*\b(count|sum|avg|min|max)\s*\(", query)
    return bool(beside) and "GROUP" not in words


def _word_at_fault(query: str, padded: str, message: str) -> tuple[int, int]:
    """The parser overshoots a fault by up to a keyword's length; the padding takes that up."""
    position = _POSITION.search(message)
    if not position:
        return 0, 0
    *above, last = padded.split("\n")[: int(position[1])]
    passed = sum(len(_WORD.findall(line)) for line in (*above, last[: int(position[2])]))
    start = [0, *(word.start() for word in _WORD.finditer(query))][passed]
    return query.count("\n", 0, start) + 1, start - query.rfind("\n", 0, start)


def tokens(query: str, kind: str) -> list[tuple[str, int]]:
    return [(match[kind], match.start()) for match in _TOKEN.finditer(query) if match[kind]]


def beginning(query: str) -> int:
    """The offset of the first keyword."""
    return next((offset for _, offset in tokens(query, "word")), 0)


def mentions(query: str) -> list[tuple[str, int]]:
    """Each variable in `query`, with its offset."""
    return tokens(query, "variable")


def variables(query: str) -> list[str]:
    """The variables of `query`, each once, in order of appearance."""
    return list(dict.fromkeys(name for name, _ in mentions(query)))


def terms(query: str) -> list[tuple[str, int]]:
    """Each prefixed name in `query`, with its offset."""
    return tokens(query, "term")


def unbound(query: str) -> Iterator[tuple[str, int]]:
    """The variables that stand only in a FILTER's test or a CONSTRUCT's template, with their offsets."""
    reading, keyword = [False], ""
    read: list[tuple[str, int]] = []
    bound = set()
    for match in _TOKEN.finditer(query):
        if match["word"] and match[0].upper() in ("FILTER", "CONSTRUCT", "WHERE"):
            keyword = match[0].upper()
        elif match[0] in ("(", "{"):
            reading.append(keyword == "CONSTRUCT" if match[0] == "{" else keyword == "FILTER" or reading[-1])
            keyword = ""
        elif match["bracket"]:
            reading = reading[:-1] or [False]
        elif match["variable"] and reading[-1]:
            read.append((match["variable"], match.start()))
        elif match["variable"]:
            bound.add(match["variable"])
    return ((name, offset) for name, offset in read if name not in bound)
