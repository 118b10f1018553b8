"""Loads a domain from the built-in library and any libraries laid over it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import msgspec
import pyoxigraph as ox

from perspective_nlg.errors import LibraryError, Place, UsageError, suggestion
from perspective_nlg.knowledge.expressions import Definition
from perspective_nlg.knowledge.files import LibraryFile, shown
from perspective_nlg.knowledge.inference import Reasoner, Rule
from perspective_nlg.knowledge.ontology import Ontology, local_name
from perspective_nlg.knowledge.sparql import CORE, STANDARD_PREFIXES
from perspective_nlg.knowledge.syntax import read_declarations
from perspective_nlg.knowledge.weights import SELECTION, Selector
from perspective_nlg.mapping.loading import load_mapping
from perspective_nlg.mapping.model import InputMapping
from perspective_nlg.paths import BUILTIN, stays_inside
from perspective_nlg.planning.language import PlanBuilder
from perspective_nlg.planning.operators import Declaration, Operator, Rhetoric
from perspective_nlg.planning.ordering import Weights, feature_names
from perspective_nlg.realization import aggregation, discourse, referring
from perspective_nlg.realization.frames import Grammar
from perspective_nlg.realization.language import FrameBuilder
from perspective_nlg.realization.lexicon import Lexicon

_SHARED_RHETORIC = ("planner/rhetoric.plan", "planner/ordering.plan")
#: An operator of the shared rhetoric whose name starts so is left out if its goal has another.
_DEFAULT = "default-"

_Name = Annotated[str, msgspec.Meta(pattern=r"^\w[\w-]*$")]


class Length(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A ceiling, and the utility that each optional word must earn."""

    words: Annotated[int, msgspec.Meta(gt=0)]
    price: Annotated[float, msgspec.Meta(ge=0, le=1000)]


LENGTHS = {
    "flash": Length(50, 0.1),
    "short": Length(120, 0.1),
    "standard": Length(300, 0.04),
    "long": Length(550, 0.01),
}


class Manifest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """domain/NAME/domain.toml; docs/authoring/domains.md explains each field."""

    subject: _Name
    reader: str = ""
    mapping: str = ""
    prefixes: dict[str, str] = {}
    lengths: dict[str, Length] = {}
    audiences: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)] = ("general",)
    language: _Name = "english"
    sample: str = ""
    event_fields: dict[str, str] = msgspec.field(default_factory=lambda: {"id": "id"})


@dataclass(frozen=True, slots=True)
class Domain:
    name: str
    manifest: Manifest
    sample: Path | None
    reasoner: Reasoner
    rhetoric: Rhetoric
    grammar: Grammar
    lexicon: Lexicon
    definitions: dict[str, Definition]
    grouping: Weights
    mapping: InputMapping | None = None
    selector: Selector | None = None
    #: `Scope.inputs`, for all of its stories.
    inputs: dict[str, tuple[str, ...] | None] = field(default_factory=dict, init=False)


class Library:
    """Folders of one shape. A file in a later folder replaces one with the same path in an earlier."""

    def __init__(self, overlays: Sequence[str | Path] = ()) -> None:
        self._folders = [BUILTIN, *map(Path, overlays)]
        for folder in self._folders:
            if not folder.is_dir():
                raise UsageError(f"the library {folder} is not a folder")

    def files(self, *patterns: str) -> list[Path]:
        found: dict[Path, Path] = {}
        for folder in self._folders:
            for file in (file for pattern in patterns for file in sorted(folder.glob(pattern))):
                found[file.relative_to(folder)] = file
        return list(found.values())

    def manifest(self, name: str) -> tuple[Manifest, Path]:
        known = {file.parent.name: file for file in self.files("domain/*/domain.toml")}
        if name not in known:
            raise UsageError(
                f"there is no domain {name!r} (there are: {', '.join(known)}){suggestion(name, known)}"
            )
        file = LibraryFile.read(known[name])
        manifest = file.convert(file.toml(), Manifest)
        if manifest.reader and manifest.mapping:
            raise LibraryError("a domain has a reader or a mapping, not both", file.key("mapping"))
        return msgspec.structs.replace(manifest, lengths=LENGTHS | manifest.lengths), known[name]

    def domain(self, name: str, errors: list[LibraryError]) -> Domain:
        """Syntax errors are added to `errors`, and the declarations that have them are left out."""
        manifest, path = self.manifest(name)
        language = manifest.language
        ontology = Ontology(self.files("ontology/core.ttl", f"ontology/{name}.ttl", f"ontology/{name}/*.ttl"))
        _yield_provenance_names(ontology)
        declared = {prefix: iri for prefixes in ontology.files.values() for prefix, iri in prefixes.items()}
        rules = list(self._rules(name, manifest, errors))
        reasoner = Reasoner(ontology, rules, STANDARD_PREFIXES | (manifest.prefixes or declared))
        written = LibraryFile.read(path)
        errors += _manifest_faults(manifest, ontology, written)
        sample = self._named_file(name, manifest.sample, written.key("sample"), errors)
        mapping = self._named_file(name, manifest.mapping, written.key("mapping"), errors)
        plans = [
            read_declarations(file, shown(file), "plan", PlanBuilder, errors)
            for file in self.files("planner/*.plan", f"planner/{name}/*.plan")
        ]
        learned = self.files(f"domain/{name}/{SELECTION}")
        selector = Selector.read(learned[0], manifest.subject) if learned else None
        plans.insert(0, [selector.definition] if selector else [])
        frames = [
            read_declarations(file, shown(file), "frames", FrameBuilder, errors)
            for file in self.files(f"grammar/{language}/*.frames", f"grammar/{name}/*.frames")
        ]
        errors += _declared_twice(one for file in (*plans, *frames) for one in file)
        rhetoric, grammar = _rhetoric([one for file in plans for one in file]), Grammar(frames)
        return Domain(
            name,
            manifest,
            sample,
            reasoner,
            rhetoric,
            grammar,
            Lexicon.read(self.files(f"grammar/{language}/lexicon.toml") + self._lexicons(name)),
            rhetoric.definitions | grammar.definitions,
            self._grouping(name, rhetoric, errors),
            load_mapping(mapping, name, reasoner, errors) if mapping and not ontology.faults else None,
            selector,
        )

    def _lexicons(self, name: str) -> list[Path]:
        """Every folder's, since a lexicon that replaced the domain's would leave its frames without verbs."""
        return [file for folder in self._folders for file in folder.glob(f"grammar/{name}/lexicon.toml")]

    def _grouping(self, name: str, rhetoric: Rhetoric, errors: list[LibraryError]) -> Weights:
        try:
            for path in self.files(f"domain/{name}/grouping.toml"):
                return Weights.read(path, feature_names(rhetoric.definitions))
        except LibraryError as error:
            errors.append(error)
        return Weights({}, {})

    def _rules(self, name: str, manifest: Manifest, errors: list[LibraryError]) -> Iterator[Rule]:
        paths = sorted(self.files(f"ontology/{name}/*.rq"), key=lambda path: path.name)
        for path in paths + ([] if manifest.reader else self.files("ontology/default-perspective.rq")):
            try:
                yield Rule(path.stem, LibraryFile.read(path).text, Place(shown(path), 1, 1))
            except LibraryError as error:
                errors.append(error)

    def _named_file(self, name: str, file: str, place: Place, errors: list[LibraryError]) -> Path | None:
        """A file or folder that a manifest names. Neither its name nor a link may lead out of the domain."""
        if not file:
            return None
        cause = f"there is no {file} in domain/{name}"
        for folder in reversed(self._folders):
            home, path = folder.resolve() / "domain" / name, folder / "domain" / name / file
            if "\0" in file or not stays_inside(path, home):
                cause = f"{file} leads outside the folder domain/{name}"
                break
            if os.path.exists(path):
                return path
        errors.append(LibraryError(cause, place))
        return None


def _rhetoric(declarations: Sequence[Declaration]) -> Rhetoric:
    operators = Rhetoric(declarations).operators.values()
    defaults = {
        one.name
        for one in operators
        if one.name.startswith(_DEFAULT) and any(map(Path(one.place.file).match, _SHARED_RHETORIC))
    }
    achieved = {one.goal for one in operators if one.name not in defaults}
    return Rhetoric(
        one
        for one in declarations
        if not (isinstance(one, Operator) and one.name in defaults and one.goal in achieved)
    )


def _manifest_faults(manifest: Manifest, ontology: Ontology, file: LibraryFile) -> Iterator[LibraryError]:
    if manifest.subject in {"side", *discourse.VARIABLES, *referring.VARIABLES, *aggregation.VARIABLES}:
        cause = f"?{manifest.subject} already has a meaning in frames; choose another name"
        yield LibraryError(cause, file.key("subject"))
    for key, path in manifest.event_fields.items():
        for name in (step.removeprefix("^") for step in path.split(".")):
            if name not in ontology.properties and not ontology.faults:
                cause = f"the ontology has no property {name}{suggestion(name, ontology.properties)}"
                yield LibraryError(cause, file.key("event_fields", key))


def _yield_provenance_names(ontology: Ontology) -> None:
    """In a path, `.source` and `.line` mean the domain's own property, if it has one of that name."""
    for entity in ontology.world.properties():
        if (name := local_name(entity.iri)) in ("source", "line") and entity.iri != CORE + name:
            for key, iri in ((name, entity.iri), (f"pn:{name}", CORE + name)):
                ontology.properties[key], ontology.predicates[key] = iri, ox.NamedNode(iri)


def _declared_twice(declarations: Iterable[Any]) -> Iterator[LibraryError]:
    """One folder may replace another's declaration. Within a folder, the same name is a slip."""
    seen: dict[object, Place] = {}
    for declaration in declarations:
        named = getattr(declaration, "frame", declaration)
        key = Path(named.place.file).parent, type(declaration), named.name, getattr(named, "form", "")
        if seen.setdefault(key, named.place) != named.place:
            yield LibraryError(f"{named.name} is already declared at {seen[key]}", named.place)
