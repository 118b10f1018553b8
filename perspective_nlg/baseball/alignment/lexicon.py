"""The cue words, nicknames and weights in domain/baseball/alignment.toml."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from msgspec import Struct, structs

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

ALIGNMENT = "domain/baseball/alignment.toml"
#: For each piece of evidence, its weight under each `Footing`.
Weights = Mapping[str, tuple[float, float, float]]


class Syntax(Struct, frozen=True):
    agent: str
    victim: str
    bystander: str
    title: str
    list: str
    ran: str
    relative: str
    pronoun: str
    verb: str
    participle: str
    clause: str
    other_day: str
    several: str
    count: str
    modifier: str


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    cardinals: str
    ordinals: str
    abbreviations: str
    nicknames: dict[str, list[str]]
    syntax: Syntax
    events: dict[str, str]
    details: dict[str, str]
    signs: dict[str, str]
    alone: Weights = {}
    in_context: Weights = {}


@cache
def words(pattern: str, before: str = "", after: str = "") -> re.Pattern[str]:
    """The pattern, matching whole words only."""
    return re.compile(rf"(?<!\S){before}(?:{pattern})(?!\S){after}".replace("\n", ""))


class Cues:
    """Named patterns, of which the first to match at a place counts."""

    def __init__(self, patterns: Mapping[str, str]) -> None:
        self._names = ["", *patterns]
        self._pattern = words("|".join(f"({pattern})" for pattern in patterns.values()))

    def find(self, text: str) -> Iterator[tuple[str, re.Match[str]]]:
        for match in self._pattern.finditer(text):
            if (name := self._names[match.lastindex or 0]) != "none":
                yield name, match


@dataclass(frozen=True, slots=True)
class Lexicon:
    tables: Tables
    figures: Mapping[str, str]
    events: Cues
    details: Cues
    signs: Cues


def lexicon(library: Overlays = NO_OVERLAYS) -> Lexicon:
    return library.read(ALIGNMENT, _parse)


def _parse(file: LibraryFile) -> Lexicon:
    tables = file.convert(file.toml(), Tables)
    cues = {"events": tables.events, "details": tables.details, "signs": tables.signs}
    for table, patterns in {"syntax": structs.asdict(tables.syntax), **cues}.items():
        for name, pattern in patterns.items():
            try:
                if words(pattern).groups and table in cues:
                    raise re.error("write a group as (?:...)")
            except re.error as error:
                raise LibraryError(
                    f"{name} has a faulty pattern: {error.msg}", file.key(table, name)
                ) from None
    endings = {1: "st", 2: "nd", 3: "rd"}
    figures = {word: str(number) for number, word in enumerate(tables.cardinals.split())}
    figures |= {word: f"{n}{endings.get(n, 'th')}" for n, word in enumerate(tables.ordinals.split())}
    return Lexicon(tables, figures, Cues(tables.events), Cues(tables.details), Cues(tables.signs))
