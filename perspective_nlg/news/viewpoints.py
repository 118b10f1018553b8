"""How well sentences and articles suit a reader's viewpoint, after DiversiNews."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from perspective_nlg.news import places
from perspective_nlg.news.article import Article, Viewpoint
from perspective_nlg.news.polarity import is_common, polarity
from perspective_nlg.news.sentences import Sentence, sentences_of
from perspective_nlg.news.terms import term, terms, words
from perspective_nlg.news.thresholds import Thresholds
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

_CAPITALISED = r"(?:(?:[A-Z]\.)+|[A-ZÀ-ÖØ-Þ]\w*(?:(?:-|['\u2019](?=[A-Z]))\w+)*)"
_NAME = re.compile(rf"(?<![\w-]){_CAPITALISED}(?: (?:(?:of|de|van|von|bin) )?{_CAPITALISED})*")
_WEEKDAY = re.compile(r"\b(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b")


def affinity(
    viewpoint: Viewpoint, sentences: Sequence[Sentence], library: Overlays = NO_OVERLAYS
) -> list[float] | None:
    """For each sentence, the mean of the controls that are set, from 0 to 1. None if none is set."""
    texts, controls = [one.text for one in sentences], []
    if viewpoint.entity.strip():
        controls.append([_naming(viewpoint.entity, text, library) for text in texts])
    if viewpoint.topic.strip():
        keywords = set(terms(viewpoint.topic, library))
        matches = [len(keywords.intersection(terms(text, library))) for text in texts]
        controls.append(_stretched([count**0.5 for count in matches]))
    if viewpoint.polarity:
        leanings = [polarity(text, library) * (1 if viewpoint.polarity > 0 else -1) for text in texts]
        least = min(leanings, default=0)
        controls.append([abs(viewpoint.polarity) * one for one in _stretched([x - least for x in leanings])])
    if viewpoint.place.strip():
        controls.append(_nearness(places.country(viewpoint.place, library), sentences, library))
    return list(map(fmean, zip(*controls, strict=True))) if controls else None


def ranked(
    viewpoint: Viewpoint, articles: Iterable[Article], library: Overlays = NO_OVERLAYS
) -> list[Article]:
    """By the mean affinity of their sentences, the best first. Equals keep their order."""
    scores: dict[Article, list[float]] = {article: [] for article in articles}
    sentences = sentences_of(scores, library)
    for sentence, score in zip(sentences, affinity(viewpoint, sentences, library) or (), strict=False):
        scores[sentence.article].append(score)
    return sorted(scores, key=lambda article: -round(fmean(scores[article] or [0]), 9))


def entities(text: str, library: Overlays = NO_OVERLAYS) -> list[str]:
    """The names in a sentence, each once. A common word is not one merely for coming first."""
    opening = words(text)[:1]
    names = (
        name
        for name in _capitalised(text, library)
        if name.isupper() or [name] != opening or not is_common(name, library)
    )
    return list(dict.fromkeys(names))


def _capitalised(text: str, library: Overlays) -> Iterator[str]:
    """The runs of capitalised words, without weekdays and the stop words that begin them."""
    for run in _NAME.findall(_WEEKDAY.sub(",", text)):
        parts = run.split()
        while parts and not terms(parts[0], library) and not (len(parts[0]) > 1 and parts[0].isupper()):
            del parts[0]
        if parts:
            yield " ".join(parts)


def _naming(entity: str, text: str, library: Overlays) -> float:
    def spelling(text: str) -> list[str]:
        return [term(word, library) or word for word in words(text)]

    wanted, said = spelling(re.sub(r"(?i)^\s*the ", "", entity)), spelling(text)
    if not wanted or wanted[-1] not in said:
        return 0
    if any(said[at : at + len(wanted)] == wanted for at in range(len(said))):
        return 1
    worth = Thresholds.of(library)
    names = [name for name in map(spelling, _capitalised(text, library)) if name[-1:] == wanted[-1:]]
    return max((worth.surname if len(name) == 1 else worth.namesake for name in names), default=0)


def _nearness(place: places.Country, sentences: Sequence[Sentence], library: Overlays) -> list[float]:
    worth, articles = Thresholds.of(library), {one.article for one in sentences}
    near = {one: place.nearness(places.home_of(one, library), worth.neighbours) for one in articles}
    share = worth.published
    return [share * near[one.article] + (1 - share) * place.is_named_in(one.text) for one in sentences]


def _stretched(scores: list[float]) -> list[float]:
    most = max(scores, default=0) or 1
    return [score / most for score in scores]
