"""Gives a fragment of a library, a log or a query to the product's own reader of its kind."""

import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path

import msgspec
import pyoxigraph as ox

import perspective_nlg as pnlg
from perspective_nlg.api.domains import BASEBALL, DomainKey, loaded
from perspective_nlg.authoring.examples import read_examples
from perspective_nlg.baseball.playtext.layout import logs
from perspective_nlg.baseball.playtext.sentences import read_line
from perspective_nlg.knowledge.sparql import STANDARD_PREFIXES
from perspective_nlg.knowledge.syntax import read_declarations
from perspective_nlg.mapping.declared import Declared
from perspective_nlg.paths import BUILTIN
from perspective_nlg.planning.language import PlanBuilder
from perspective_nlg.planning.ordering import Weights, feature_names
from perspective_nlg.realization.language import FrameBuilder
from perspective_nlg.realization.lexicon import Lexicon
from tests.cli.running import SAMPLE


def _baseball():
    return loaded(DomainKey.of(BASEBALL, ()))


def _faultless(read):
    errors = []
    return read(errors) and errors == []


def _mapping(file):
    tables = {"subject": {"class": "Match", "id": "{id}"}} | tomllib.loads(file.read_text("utf-8"))
    return msgspec.convert(tables, Declared)


def _turtle(file):
    declared = "".join(
        f"@prefix {name}: <{iri}> ." for name, iri in (STANDARD_PREFIXES | {"": "urn:x:"}).items()
    )
    return list(ox.parse(declared + file.read_text("utf-8"), ox.RdfFormat.TURTLE))


def _playtext(file):
    (log,) = logs(file.read_text("utf-8"))
    return not log.fault and [read_line(row.text, log.pitched) for row in log.rows]


#: By the words after a block's opening fence. Each raises, or gives something false, if the text is no good.
_READERS: dict[str, Callable[[Path], object]] = {
    "plan": lambda file: _faultless(lambda errors: read_declarations(file, "", "plan", PlanBuilder, errors)),
    "frames": lambda file: _faultless(
        lambda errors: read_declarations(file, "", "frames", FrameBuilder, errors)
    ),
    "toml examples": lambda file: _faultless(lambda errors: read_examples(file, _baseball(), errors)),
    "toml grouping": lambda file: Weights.read(file, feature_names(_baseball().definitions)),
    "toml lexicon": lambda file: not Lexicon.read([BUILTIN / "grammar/english/lexicon.toml", file]).faults,
    "toml mapping": _mapping,
    "turtle": _turtle,
    "sparql": lambda file: list(pnlg.query(file.read_text("utf-8"), SAMPLE)),
    "text playtext": _playtext,
}


def read(kind: str, text: str) -> None:
    assert kind in _READERS, f"no test reads a block of the kind {kind!r}; there are {', '.join(_READERS)}"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "snippet")
        file.write_text(text, "utf-8")
        assert _READERS[kind](file)
