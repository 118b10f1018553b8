"""Countries: where an article was published, and how near that is to a reader's place."""

import re
from dataclasses import dataclass
from typing import Annotated

import msgspec

from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.news.article import Article
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

_Names = Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]


@dataclass(frozen=True, slots=True)
class Country:
    """The first of the `names` is the usual one."""

    names: tuple[str, ...]
    region: str = ""

    def nearness(self, other: "Country | None", neighbours: float) -> float:
        if other and _key(other.names[0]) == _key(self.names[0]):
            return 1
        return neighbours if other and self.region and other.region == self.region else 0

    def is_named_in(self, text: str) -> bool:
        return bool(re.search(rf"(?<!\w)({'|'.join(map(re.escape, self.names))})(?!\w)", text))


def country(name: str, library: Overlays = NO_OVERLAYS) -> Country:
    """The country with this name or code, in any case. An unknown one is in no region."""
    return library.read("domain/news/places.toml", _countries).get(_key(name)) or Country((name.strip(),))


def home_of(article: Article, library: Overlays = NO_OVERLAYS) -> Country | None:
    """The article's `country`, or else its publisher's."""
    if article.country.strip():
        return country(article.country, library)
    words = _key(article.publisher).split()
    openings = (" ".join(words[:count]) for count in range(min(len(words), 6), 0, -1))
    codes = library.read("domain/news/publishers.toml", _publishers)
    return next((country(codes[one], library) for one in openings if one in codes), None)


def _key(name: str) -> str:
    return " ".join(re.findall(r"\w+", name.casefold())).removeprefix("the ")


def _countries(file: LibraryFile) -> dict[str, Country]:
    return {
        _key(name): Country(names, region)
        for region, countries in file.convert(file.toml(), dict[str, dict[str, _Names]]).items()
        for code, names in countries.items()
        for name in (code, *names)
    }


def _publishers(file: LibraryFile) -> dict[str, str]:
    """The code of each one's country."""
    listed = file.convert(file.toml(), dict[str, list[str]])
    return {_key(name): code for code, names in listed.items() for name in names}
