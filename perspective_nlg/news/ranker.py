"""The learned ranker: how likely an editor's summary is to use each pair of adjacent words."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Annotated, Self

import msgspec
import numpy as np
from scipy import sparse

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.news.salience import Salience, Vector, counted
from perspective_nlg.news.terms import term, terms
from perspective_nlg.subjects import Overlays

RANKER = "domain/news/ranker.toml"
FEATURES = (
    *("constant", "count", "articles", "shared", "openings", "leads", "position", "titles"),
    *("llr", "qr", "centroid", "klsum", "quotation", "length", "dangles"),
    *("stop_words", "only_stop_words", "content_most", "content_least", "common", "title_words"),
    *("names", "only_names", "digits", "early_most", "early_least", "agreement", "sentences"),
)

_WORD = re.compile(r"[^\W_]+")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+")


class Ranker(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A logistic regression's weights, and terms' rates per million in news at large."""

    weights: dict[str, Annotated[float, msgspec.Meta(ge=-100, le=100)]]
    background: dict[str, Annotated[int, msgspec.Meta(gt=0, lt=500_000)]]

    @classmethod
    def of(cls, library: Overlays) -> Self:
        return library.read(RANKER, cls._parse)

    @classmethod
    def _parse(cls, file: LibraryFile) -> Self:
        ranker = file.convert(file.toml(), cls)
        for name in sorted(ranker.weights.keys() - FEATURES):
            cause = f"there is no feature {name} (there are: {', '.join(FEATURES)})"
            raise LibraryError(cause, file.key("weights", name))
        return ranker

    def gains(self, story: Salience) -> Callable[[Sequence[int]], Vector]:
        """The expected number of an editor's pairs that each sentence would add, for each of its words."""
        holds, _, features = described(story)
        odds = features @ np.array([self.weights.get(name, 0) for name in FEATURES])
        chances = (1 + np.tanh(odds / 2)) / 2

        def gain(chosen: Sequence[int]) -> Vector:
            unsaid = holds[list(chosen)].sum(axis=0) == 0
            return np.asarray(holds @ (chances * unsaid) / story.words)

        return gain


def pairs_of(text: str) -> list[str]:
    return list(map(" ".join, pairwise(_WORD.findall(text.lower()))))


def described(story: Salience) -> tuple[sparse.csr_array, list[str], Vector]:
    """Which sentence holds which pair, the pairs, and a row of FEATURES for each."""
    counts, pairs = counted([pairs_of(one.text) for one in story.sentences])
    holds = counts.sign()
    count, articles = np.maximum(holds.sum(axis=0), 1), story.articles.shape[1]
    spread = (story.articles.T @ holds).sign().sum(axis=0)
    titles = {one.article.id: one.article.title for one in story.sentences}.values()
    title_pairs = {pair for title in titles for pair in pairs_of(title)}
    title_terms = {one for title in titles for one in terms(title, story.library)}

    def best(values: Vector) -> Vector:
        """The value of the best sentence that holds the pair, against the story's best."""
        found = np.zeros(len(pairs))
        np.maximum.at(found, holds.indices, np.repeat(values, np.diff(holds.indptr)))
        return np.asarray(found / (values.max() or 1))

    def mean(values: Sequence[float] | Vector) -> Vector:
        return np.asarray(np.array(values, float) @ holds / count)

    words: dict[str, int] = {}
    halves = [words.setdefault(word, len(words)) for pair in pairs for word in pair.partition(" ")[::2]]
    at = np.reshape(halves, (-1, 2))
    columns = {one: column for column, one in enumerate(story.terms)}
    # A stop word has no term, and takes the column after the last.
    both = np.array([columns.get(term(word, story.library), -1) for word in words])[at]
    capitals = {name.lower() for one in story.sentences for name in _NAME.findall(one.text)}
    names = np.array([word in capitals for word in words])[at]
    opening = Counter(
        word for one in story.sentences if one.index < 2 for word in set(_WORD.findall(one.text.lower()))
    )
    early = np.log1p(np.array([opening.get(word, 0) for word in words])[at] * 3 / articles)
    stops = (both < 0).sum(axis=1)
    content = np.append(np.log1p(300 * story.content), 0)[both]
    features = {
        "constant": np.ones(len(pairs)),
        "count": np.log1p(3 * count / articles),
        "articles": spread / articles,
        "shared": spread > 1,
        "openings": np.log1p(3 * (1 / (1 + story.position)) @ holds / articles),
        "leads": best(1.0 * (story.position == 0)),
        "position": -np.log(np.maximum(best(1 / (1 + story.position)), 1e-3)),
        "titles": np.array([pair in title_pairs for pair in pairs]),
        **{
            measure.__name__: best(measure([]))
            for measure in (story.llr, story.qr, story.centroid, story.klsum)
        },
        "quotation": mean(['"' in one.text or "“" in one.text for one in story.sentences]),
        "length": mean(np.log(story.words)),
        "dangles": mean([one.dangles for one in story.sentences]),
        "stop_words": stops,
        "only_stop_words": stops == 2,
        "content_most": content.max(axis=1),
        "content_least": content.min(axis=1),
        "common": np.append(np.log1p(1000 * story.background), 0)[both].sum(axis=1),
        "title_words": np.array([*(one in title_terms for one in story.terms), False])[both].sum(axis=1),
        "names": names.sum(axis=1),
        "only_names": names.all(axis=1),
        "digits": np.array([word.isdigit() for word in words])[at].any(axis=1),
        "early_most": early.max(axis=1),
        "early_least": early.min(axis=1),
        "agreement": best(holds @ (1.0 * (spread > 1)) / story.words),
        "sentences": np.full(len(pairs), np.log(len(story.sentences) / articles)),
    }
    return holds, pairs, np.column_stack([features[name] for name in FEATURES])
