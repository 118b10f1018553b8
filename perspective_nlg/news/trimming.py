"""Applies a library's editorial patterns: what is boilerplate, what may be cut, and what dangles."""

import re
from dataclasses import dataclass, fields
from typing import Self

import msgspec

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.subjects import Overlays

TRIMMING = "domain/news/trimming.toml"

#: A quotation that is never closed runs to the end.
_QUOTATION = re.compile(r'[“"][^“”"]*(?:[”"]|$)|(?<!\w)[\u2018\'](?=\w).*?(?:[\u2019\'](?!\w)|$)')


@dataclass(frozen=True, slots=True)
class Trimming:
    """Each field joins the list of that name in trimming.toml, which explains it."""

    openers: re.Pattern[str]
    asides: re.Pattern[str]
    protected: re.Pattern[str]
    boilerplate_openings: re.Pattern[str]
    boilerplate: re.Pattern[str]
    captions: re.Pattern[str]
    before_quotations: re.Pattern[str]
    after_quotations: re.Pattern[str]
    false_breaks: re.Pattern[str]
    bare_names: re.Pattern[str]
    dangling: re.Pattern[str]
    denials: re.Pattern[str]

    @classmethod
    def of(cls, library: Overlays) -> Self:
        return library.read(TRIMMING, cls._parse)

    @classmethod
    def _parse(cls, file: LibraryFile) -> Self:
        names = [field.name for field in fields(cls)]
        lists = msgspec.defstruct("Lists", [(name, list[str]) for name in names], forbid_unknown_fields=True)
        written, patterns = file.convert(file.toml(), lists), []
        for name in names:
            try:
                patterns.append(re.compile("|".join(getattr(written, name)) or "(?!)"))
            except re.error as error:
                raise LibraryError(f"{name} has a faulty pattern: {error.msg}", file.key(name)) from None
        return cls(*patterns)

    def is_boilerplate(self, sentence: str) -> bool:
        return bool(self.boilerplate_openings.match(sentence) or self.boilerplate.search(sentence))

    def trim(self, sentence: str) -> str:
        if opener := self.openers.match(sentence):
            first, space, rest = sentence[opener.end() :].partition(" ")
            sentence = (first[0].upper() + first[1:] if first.islower() else first) + space + rest

        def cut(aside: re.Match[str]) -> str:
            quoted = any(one.start() < aside.start() < one.end() for one in _QUOTATION.finditer(sentence))
            nested = aside[0].startswith(",") and "," in sentence[: aside.start()]
            return aside[0] if quoted or nested or self.protected.search(aside[0]) else ""

        return self.asides.sub(cut, sentence)

    def dangles(self, sentence: str) -> bool:
        return bool(self.dangling.match(_QUOTATION.sub('""', sentence)))
