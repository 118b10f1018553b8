"""The words of a language and a domain."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import msgspec

from perspective_nlg.errors import LibraryError, Place
from perspective_nlg.knowledge.files import LibraryFile


class Lexicon(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """See grammar/english/lexicon.toml for each field but `faults`, which are those of files left out."""

    cardinals: tuple[str, ...]
    ordinals: tuple[str, ...]
    ordinal_suffixes: dict[str, str]
    articles: tuple[str, ...]
    plural_determiners: tuple[str, ...]
    prepositions: tuple[str, ...]
    adverbs: tuple[str, ...]
    conjunction: str
    relative_pronouns: dict[str, str]
    takes_an: tuple[str, ...]
    takes_a: tuple[str, ...]
    regular_verbs: tuple[str, ...]
    verbs: dict[str, tuple[str, str, str]]
    presents: dict[str, str] = {}
    plurals: dict[str, str] = {}
    synonyms: tuple[frozenset[str], ...] = ()
    faults: tuple[LibraryError, ...] = ()

    def with_synonyms(self, lemmas: Sequence[str]) -> frozenset[str]:
        return frozenset(lemmas).union(*(group for group in self.synonyms if not group.isdisjoint(lemmas)))

    @classmethod
    def read(cls, files: Sequence[Path]) -> Self:
        """Later files add to the lists and tables of the first. One that has a fault is left out."""
        if not files:
            raise LibraryError(
                "the language has no lexicon.toml; see `language` in domain.toml", Place("grammar")
            )
        first = LibraryFile.read(files[0])
        merged = first.toml()
        if "cardinals" not in merged:
            cause = "this file must be the language's whole lexicon; add words in grammar/DOMAIN/lexicon.toml"
            raise LibraryError(cause, first.at(0))
        lexicon = cls._converted(first, merged)
        for path in files[1:]:
            try:
                file = LibraryFile.read(path)
                added = merged | {key: _merged(merged.get(key), new) for key, new in file.toml().items()}
                lexicon, merged = cls._converted(file, added), added
            except LibraryError as error:
                lexicon = msgspec.structs.replace(lexicon, faults=(*lexicon.faults, error))
        return lexicon

    @classmethod
    def _converted(cls, file: LibraryFile, table: dict[str, Any]) -> Self:
        lexicon = file.convert(table, cls)
        for key in ("takes_an", "takes_a"):
            try:
                re.compile("|".join(table[key]))
            except re.error as error:
                raise file.unread(f"{key} holds regular expressions: {error.msg}", file.key(key)) from None
        return lexicon

    def cardinal(self, number: float, figures_from: int) -> str:
        if number == int(number) and 0 <= number < min(figures_from, len(self.cardinals)):
            return self.cardinals[int(number)]
        return figure(number)

    def ordinal(self, number: int, figures_from: int) -> str:
        if 0 < number < min(figures_from, len(self.ordinals) + 1):
            return self.ordinals[number - 1]
        endings = (f"{number % 100:02}", str(number % 10), "other")
        return (
            f"{number}{next(self.ordinal_suffixes[end] for end in endings if end in self.ordinal_suffixes)}"
        )


def _merged(old: object, new: object) -> object:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | new
    return old + new if isinstance(old, list) and isinstance(new, list) else new


def figure(number: float) -> str:
    return f"{int(number):,}" if number == int(number) else f"{round(number, 6):,}"
