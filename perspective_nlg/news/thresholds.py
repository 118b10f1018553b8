"""The editorial thresholds in domain/news/thresholds.toml, which explains each."""

from typing import Annotated, Self

import msgspec

from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.subjects import Overlays

_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Count = Annotated[int, msgspec.Meta(ge=0)]


class Thresholds(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    repeats: _Share
    slight: _Count
    steering: Annotated[float, msgspec.Meta(ge=1, le=1e6)]
    floor: _Share
    theme: _Share
    surname: _Share
    namesake: _Share
    neighbours: _Share
    published: _Share
    shared: _Count
    alike: _Share
    covered: _Share

    @classmethod
    def of(cls, library: Overlays) -> Self:
        return library.read("domain/news/thresholds.toml", cls._parse)

    @classmethod
    def _parse(cls, file: LibraryFile) -> Self:
        return file.convert(file.toml(), cls)
