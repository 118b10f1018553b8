"""A library's own tests: domain/NAME/examples.toml."""

import difflib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from perspective_nlg.errors import LibraryError, Place, suggestion
from perspective_nlg.finding import ALL
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.library import Domain
from perspective_nlg.paths import stays_inside
from perspective_nlg.publishing.story import Step, Story
from perspective_nlg.request import Request

#: How many words are shown on each side of the first that differs.
_CONTEXT = 6


class Written(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One [[example]]. docs/authoring/checking.md explains each key."""

    input: str | None = None
    game: str | int | None = None
    perspective: str = ALL
    length: str | int = Request().length
    audience: str | None = None
    seed: int = 0
    text: str | None = None
    headline: str | None = None
    contains: tuple[str, ...] = ()
    omits: tuple[str, ...] = ()
    operators: tuple[str, ...] = ()


class _Tables(msgspec.Struct, forbid_unknown_fields=True):
    example: list[dict[str, object]] = []


@dataclass(frozen=True, slots=True)
class Example:
    written: Written
    input: Path
    file: LibraryFile
    number: int

    @property
    def request(self) -> Request:
        one = self.written
        return Request(one.perspective, one.length, one.seed, audience=one.audience)

    def place(self, *keys: str) -> Place:
        return self.file.key("example", self.number, *keys)

    def unmet(self, stories: Sequence[Story]) -> Iterator[LibraryError]:
        """Every story must meet every expectation. Each is reported for the first that does not."""
        found: dict[tuple[str, str], LibraryError] = {}
        for story in stories:
            for key, wanted, cause in self._unmet(story):
                whose = f"the {story.perspective} story of {story.game}"
                found.setdefault((key, wanted), LibraryError(f"{whose} {cause}", self.place(key)))
        return iter(found.values())

    def _unmet(self, story: Story) -> Iterator[tuple[str, str, str]]:
        one, whole = self.written, _plain(f"{story.headline} {story.text}")
        lines = [story.headline, *(sentence.text for sentence in story.sentences)]
        for key, wanted, written in (
            ("headline", one.headline, story.headline),
            ("text", one.text, story.text),
        ):
            if wanted is not None and _plain(wanted) != _plain(written):
                yield key, "", f"has another {key}: {_difference(wanted.split(), written.split())}"
        for words in one.contains:
            if _plain(words) not in whole:
                closest = max(
                    lines,
                    key=lambda line: (
                        difflib.SequenceMatcher(None, words, line, False).find_longest_match().size
                    ),
                )
                yield "contains", words, f'does not contain "{words}"; the nearest is "{closest}"'
        for words in one.omits:
            if _plain(words) in whole:
                line = next((line for line in lines if _plain(words) in line), words)
                yield "omits", words, f'does not omit "{words}"; it says "{line}"'
        for name in one.operators:
            if name not in operators_of(story.plan):
                yield "operators", name, f"does not use {name}; `pnlg explain --why-not {name}` says why"


def read_examples(path: Path, domain: Domain, errors: list[LibraryError]) -> list[Example]:
    """Those with faults are added to `errors`, and left out."""
    examples = []
    try:
        file = LibraryFile.read(path)
        tables = file.convert(file.toml(), _Tables).example
    except LibraryError as error:
        errors.append(error)
        return []
    for number, table in enumerate(tables):
        try:
            written = file.convert(table, Written, ("example", number))
        except LibraryError as error:
            errors.append(error)
            continue
        source = domain.sample if written.input is None else path.parent / written.input
        example = Example(written, source or path, file, number)
        faults = list(_faults(example, path.parent, domain))
        errors += faults
        examples += [] if faults else [example]
    return examples


def operators_of(step: Step) -> set[str]:
    below = {name for one in step.steps for name in operators_of(one)}
    return below | {step.name} if step.sentence is None else below


def _faults(example: Example, folder: Path, domain: Domain) -> Iterator[LibraryError]:
    one = example.written
    if one.input is None and not domain.manifest.sample:
        yield LibraryError("the domain has no sample; give this example an `input`", example.place())
    elif one.input is not None and ("\0" in one.input or not stays_inside(example.input, folder.resolve())):
        yield LibraryError(f"an input lies inside {folder}; copy it there", example.place("input"))
    elif one.input is not None and not example.input.exists():
        known = (file.relative_to(folder).as_posix() for file in folder.rglob("*"))
        advice = suggestion(one.input, known, "a path starts from the domain's folder")
        yield LibraryError(f"there is no {one.input}{advice}", example.place("input"))
    if (
        one.text is None
        and one.headline is None
        and not any(map(_plain, (*one.contains, *one.omits, *one.operators)))
    ):
        cause = "this example expects nothing; add text, headline, contains, omits or operators"
        yield LibraryError(cause, example.place())
    for name in one.operators:
        if name not in domain.rhetoric.operators:
            advice = suggestion(name, domain.rhetoric.operators, "`pnlg explain` names those of a story")
            yield LibraryError(f"there is no operator {name}{advice}", example.place("operators"))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _difference(wanted: list[str], written: list[str]) -> str:
    same = next(
        (at for at, (one, other) in enumerate(zip(wanted, written, strict=False)) if one != other),
        min(len(wanted), len(written)),
    )
    start = max(0, same - _CONTEXT)
    expected, got = (
        "... " * bool(start)
        + " ".join(words[start : same + _CONTEXT])
        + " ..." * (len(words) > same + _CONTEXT)
        for words in (wanted, written)
    )
    return f'"{got}", not "{expected}"'
