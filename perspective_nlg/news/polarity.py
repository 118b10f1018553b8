"""How favourable a sentence is: a logistic model of its terms and of VADER's scores."""

import functools
import math
from collections.abc import Container
from typing import Annotated

import msgspec

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.news.extra import needs_extra
from perspective_nlg.news.terms import term, terms
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

with needs_extra():
    from vaderSentiment import vaderSentiment  # type: ignore[import-untyped, unused-ignore]

WEIGHTS = "domain/news/polarity.tsv"
#: VADER's time grows with the square of a text's length.
_LONGEST = 1000
_Weight = Annotated[float, msgspec.Meta(ge=-10, le=10)]
_Row = tuple[str, _Weight, _Weight]

vader = functools.cache(vaderSentiment.SentimentIntensityAnalyzer)


def polarity(text: str, library: Overlays = NO_OVERLAYS) -> float:
    """The chance that the sentence is positive, less the chance that it is negative."""
    negative, _, positive = chances(text, library)
    return positive - negative


@functools.lru_cache(1 << 12)
def chances(text: str, library: Overlays = NO_OVERLAYS) -> tuple[float, float, float]:
    """That the sentence is negative, neutral and positive."""
    weights = library.read(WEIGHTS, _weights)
    found = [(x, weights[name]) for name, x in features(text, weights, library).items() if name in weights]
    negative, positive = (math.exp(sum(x * row[side] for x, row in found)) for side in (0, 1))
    total = negative + 1 + positive
    return negative / total, 1 / total, positive / total


def is_common(word: str, library: Overlays) -> bool:
    """Whether news often has the word, in lower case."""
    return term(word, library) in library.read(WEIGHTS, _weights)


def features(text: str, lexicon: Container[str], library: Overlays = NO_OVERLAYS) -> dict[str, float]:
    scores = vader().polarity_scores(text[:_LONGEST])
    known = sorted(one for one in set(terms(text, library)) if one in lexicon)
    return {
        "<constant>": 1,
        "<vader strength>": abs(scores["compound"]),
        **{f"<vader {name}>": scores[name] for name in ("compound", "neg", "pos")},
        **{one: len(known) ** -0.5 for one in known},
    }


def _weights(file: LibraryFile) -> dict[str, tuple[float, float]]:
    weights = {}
    for number, line in enumerate(file.text.split("\n"), 1):
        if line.strip()[:1] not in "#":
            try:
                name, negative, positive = msgspec.convert(line.strip().split("\t"), _Row, strict=False)
            except msgspec.ValidationError:
                cause = "expected a term and two weights from -10 to 10, with tabs between"
                raise LibraryError(cause, file.on_line(number, 1)) from None
            weights[name] = negative, positive
    return weights
