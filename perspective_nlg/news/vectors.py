"""Articles as vectors of weighted terms, with Chinese ones put into English first."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Self

import msgspec

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.news.article import HAN, Article
from perspective_nlg.news.extra import needs_extra
from perspective_nlg.news.terms import term, terms
from perspective_nlg.subjects import Overlays

SETTINGS = "domain/news/detection.toml"
#: Has length 1, unless it is empty.
Vector = Mapping[str, float]

_Share = Annotated[float, msgspec.Meta(gt=0, le=1)]
_Count = Annotated[int, msgspec.Meta(gt=0)]
_Factor = Annotated[float, msgspec.Meta(gt=0, le=1e6)]

#: A capitalised word that does not open a sentence.
_NAME = re.compile(r"(?<=[\w,;] )[A-ZÀ-Þ][\w'\u2019]+")
#: How many articles on either side are searched for names, at the least.
_NEARBY = 50


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """domain/news/detection.toml, which explains each field."""

    low: _Share
    high: _Share
    deferral: Annotated[int, msgspec.Meta(ge=0)]
    fading_days: _Factor
    fading_floor: Annotated[float, msgspec.Meta(ge=0, le=1)]
    horizon_days: _Factor
    undated: _Share
    drift: _Share
    looseness: Annotated[float, msgspec.Meta(ge=1)]
    article_terms: _Count
    story_terms: _Count
    recency: _Share
    stories_a_term: _Count
    name_weight: _Factor
    title_weight: _Factor
    lead_terms: _Count
    unmatched_gloss: _Share
    unseen_articles: _Count

    @classmethod
    def of(cls, library: Overlays) -> Self:
        return library.read(SETTINGS, cls._parse)

    @classmethod
    def _parse(cls, file: LibraryFile) -> Self:
        settings = file.convert(file.toml(), cls)
        if settings.low > settings.high:
            raise LibraryError("low must not be above high", file.key("low"))
        return settings

    @property
    def medium(self) -> float:
        return (self.low + self.high) / 2

    def fading(self, day: float | None, other: float | None) -> float:
        if day is None or other is None:
            return self.undated
        if abs(day - other) > self.horizon_days:
            return 0
        return self.fading_floor + (1 - self.fading_floor) / (1 + ((day - other) / self.fading_days) ** 2)


def vectors(stream: Sequence[Article], library: Overlays) -> list[Vector]:
    """A term's rarity is taken from the stream itself."""
    settings, english = Settings.of(library), list(_in_english(stream, library))
    counts = [_counts(article, library) for article, _ in english]
    spread = Counter(one for count in counts for one in count)
    rarity = {one: math.log((len(stream) + settings.unseen_articles) / n) for one, n in spread.items()}
    found: list[Vector] = []
    for (article, shared), count in zip(english, counts, strict=True):
        weights = {one: math.log1p(n) * rarity[one] for one, n in count.items()}
        if shared is not None:
            weights |= {one: weights[one] * settings.unmatched_gloss for one in weights if one not in shared}
        names = {term(name, library) for name in _NAME.findall(article.text)}
        chosen = {
            one: weights[one] * (settings.name_weight if one in names else 1)
            for one in heapq.nlargest(settings.article_terms, weights, key=weights.__getitem__)
        }
        length = math.hypot(*chosen.values())
        found.append({one: weight / length for one, weight in chosen.items()})
    return found


def _counts(article: Article, library: Overlays) -> dict[str, float]:
    settings = Settings.of(library)
    counts: dict[str, float] = defaultdict(float)
    for one in terms(article.title, library):
        counts[one] += settings.title_weight
    for position, one in enumerate(terms(article.text, library)):
        counts[one] += settings.lead_terms / (settings.lead_terms + position)
    return counts


def _in_english(stream: Sequence[Article], library: Overlays) -> Iterator[tuple[Article, set[str] | None]]:
    """A Chinese article comes with the terms of the English ones nearby, whose names it is matched with."""
    chinese = list(map(_is_chinese, stream))
    for start in range(0, len(stream), _NEARBY):
        block = range(start, min(start + _NEARBY, len(stream)))
        nearby = range(max(0, start - _NEARBY), min(block.stop + _NEARBY, len(stream)))
        english = ""
        if any(chinese[at] for at in block):
            english = "\n".join(f"{stream[at].title}, {stream[at].text}" for at in nearby if not chinese[at])
        names, shared = frozenset(_NAME.findall(english)), set(terms(english, library))
        for at in block:
            yield (_translated(stream[at], names, library), shared) if chinese[at] else (stream[at], None)


def _translated(article: Article, names: frozenset[str], library: Overlays) -> Article:
    with needs_extra():
        from perspective_nlg.news.chinese import to_english

        title, text = (to_english(one, names, library) for one in (article.title, article.text))
        return replace(article, title=title, text=text)


def _is_chinese(article: Article) -> bool:
    opening = article.title + article.text[:1000]
    return article.lang.startswith("zh") or 5 * len(HAN.findall(opening)) > len(opening)
