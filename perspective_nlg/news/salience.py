"""Four measures of what a sentence would add to a summary, given the sentences already in it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from perspective_nlg.news.sentences import Sentence
from perspective_nlg.news.terms import terms
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

Vector = NDArray[np.float64]

#: Chi-squared at p = 0.001, above which a term belongs to the topic's signature.
_SIGNIFICANT = 10.83
#: MMR's weight on relevance, against novelty.
_RELEVANCE = 0.7
#: TopicSum's shares of words from the background, the story, and the one article.
_BACKGROUND, _CONTENT, _SPECIFIC = 0.5, 0.3, 0.2
_SMOOTHING = 0.05
#: The rate given to a term that the background lacks, per million.
_RARE = 30


def counted(rows: Sequence[Sequence[str]]) -> tuple[sparse.csr_array, list[str]]:
    """How often each row has each item, and the items in the order of their columns."""
    columns: dict[str, int] = {}
    found = [columns.setdefault(item, len(columns)) for item in chain.from_iterable(rows)]
    starts = np.cumsum([0, *map(len, rows)])
    counts = sparse.csr_array((np.ones(len(found)), found, starts), shape=(len(rows), len(columns) or 1))
    counts.sum_duplicates()
    return counts, list(columns) or [""]


class Salience:
    """One story's sentences as term vectors. `background` gives terms' rates per million in any news."""

    def __init__(
        self, sentences: Sequence[Sentence], background: Mapping[str, int], library: Overlays = NO_OVERLAYS
    ) -> None:
        self.sentences, self.library = sentences, library
        self.counts, self.terms = counted([terms(one.text, library) for one in sentences])
        self.background = np.array([background.get(term, _RARE) for term in self.terms]) / 1e6
        self.words = np.array([one.words for one in sentences], float)
        self.position = np.array([one.index for one in sentences], float)
        #: A row a sentence, with a 1 in the column of its article.
        self.articles, _ = counted([[one.article.id] for one in sentences])
        self._sizes = self.counts.sum(axis=1)
        self._early = (1 + self.position) ** -0.5
        weighted = self.counts * -np.log(self.background)
        lengths = np.sqrt((weighted * weighted).sum(axis=1))
        self._units = (weighted * (1 / np.maximum(lengths, 1e-9))[:, None]).tocsr()

    def similarity(self, chosen: Sequence[int]) -> Vector:
        """The cosine of each sentence, a row, with each chosen one, a column."""
        return np.asarray(self._units @ self._units[list(chosen)].toarray().T)

    def llr(self, chosen: Sequence[int]) -> Vector:
        """The share of a sentence's terms that are in the signature (Lin and Hovy, 2000)."""
        return np.asarray(self.counts @ self._signature / (self._sizes + 5) * self._early)

    def qr(self, chosen: Sequence[int]) -> Vector:
        """The length of its signature vector, made orthogonal to the chosen (Conroy and O'Leary, 2001)."""
        vectors = self.counts.sign()[:, np.flatnonzero(self._signature)]
        squares = vectors.sum(axis=1)
        if chosen and vectors.shape[1]:
            basis, _ = np.linalg.qr(vectors[list(chosen)].toarray().T)
            squares = squares - ((vectors @ basis) ** 2).sum(axis=1)
        return np.asarray(np.sqrt(np.maximum(squares, 0)) * self._early)

    def centroid(self, chosen: Sequence[int]) -> Vector:
        """Maximal marginal relevance to the centroid (Carbonell and Goldstein, 1998), shifted above 0."""
        centre = self._early @ self._units
        relevance = self._units @ centre / (np.linalg.norm(centre) or 1) * self._early
        repeated = self.similarity(chosen).max(axis=1) if chosen else 0
        return np.asarray(_RELEVANCE * relevance + (1 - _RELEVANCE) * (1 - repeated))

    def klsum(self, chosen: Sequence[int]) -> Vector:
        """e to the fall in divergence from the content distribution (Haghighi and Vanderwende, 2009)."""
        said = self.counts[list(chosen)].sum(axis=0) + _SMOOTHING
        gains, at = self.counts.copy(), self.counts.indices
        gains.data = self.content[at] * np.log1p(gains.data / said[at])
        return np.asarray(np.exp(gains.sum(axis=1) - np.log1p(self._sizes / said.sum())))

    @cached_property
    def content(self) -> Vector:
        """TopicSum's distribution of the story's own terms, fitted by expectation maximisation."""
        counts = (self.articles.T @ (self.counts * self._early[:, None])).tocoo()
        article, term, seen = counts.row, counts.col, counts.data
        shared = own = seen
        for _ in range(10):
            content = np.bincount(term, shared, len(self.terms)) / (shared.sum() or 1)
            specific = own / np.bincount(article, own)[article]
            parts = _BACKGROUND * self.background[term], _CONTENT * content[term], _SPECIFIC * specific
            shared, own = (seen * part / sum(parts) for part in parts[1:])
        return np.asarray(content)

    @cached_property
    def _signature(self) -> Vector:
        seen = np.maximum(self.counts.sum(axis=0), 1e-9)
        total = seen.sum() + 1
        expected = total * self.background
        ratio = seen * np.log(seen / expected) + (total - seen) * np.log((total - seen) / (total - expected))
        return np.asarray((2 * ratio > _SIGNIFICANT) & (seen > expected), float)
