"""Puts the chosen sentences in the order in which they are read."""

import math
from collections.abc import Sequence
from enum import StrEnum, auto

import numpy as np

from perspective_nlg.news.ranker import Ranker
from perspective_nlg.news.salience import Salience, Vector
from perspective_nlg.news.sentences import Sentence
from perspective_nlg.news.thresholds import Thresholds
from perspective_nlg.subjects import NO_OVERLAYS, Overlays


class Order(StrEnum):
    CHRONOLOGY = auto()
    MAJORITY = auto()
    COHESION = auto()


def order(
    chosen: Sequence[Sentence], sentences: Sequence[Sentence], how: Order, library: Overlays = NO_OVERLAYS
) -> list[Sentence]:
    """`sentences` are all those of the story, the chosen among them. Ties keep the order of `chosen`."""
    if how == Order.CHRONOLOGY or len(chosen) < 2:
        return sorted(chosen, key=lambda one: (_day(one), one.index))
    chosen = sorted(chosen, key=lambda one: one.index)
    story = Salience(sentences, Ranker.of(library).background, library)
    rows = [sentences.index(one) for one in chosen]
    similarity = story.similarity(rows)
    path = _majority(story, similarity) if how == Order.MAJORITY else _cohesion(similarity[rows])
    return [chosen[at] for at in path]


def _day(sentence: Sentence) -> float:
    return date.toordinal() if (date := sentence.article.date) else math.inf


def _majority(story: Salience, similarity: Vector) -> list[int]:
    """Each article votes on which of two themes comes first (Barzilay, Elhadad and McKeown, 2002)."""
    theme = Thresholds.of(story.library).theme
    votes = np.zeros((similarity.shape[1],) * 2)
    for rows in story.articles.T.tolil().rows:
        own = similarity[rows]
        places = np.where(own.max(axis=0) > theme, story.position[rows][own.argmax(axis=0)], np.nan)
        votes += places[:, None] < places
    left, path = list(range(len(votes))), []
    while left:
        # The theme that loses the fewest votes goes next, so one that no article places keeps its turn.
        path.append(left.pop(int(np.maximum(votes - votes.T, 0)[np.ix_(left, left)].sum(axis=0).argmin())))
    return path


def _cohesion(similarity: Vector) -> list[int]:
    """A salesman's path from the first (Conroy and others, 2006): nearest neighbour, then 2-opt."""
    path, left = [0], list(range(1, len(similarity)))
    while left:
        path.append(left.pop(int(similarity[path[-1], left].argmax())))
    # The path ends at a stop that is equally far from every sentence.
    near, path = np.pad(similarity, (0, 1)), [*path, len(path)]
    improved = True
    while improved:
        improved = False
        for i in range(1, len(path) - 2):
            for j in range(i + 1, len(path) - 1):
                a, b, c, d = path[i - 1], path[i], path[j], path[j + 1]
                if near[a, c] + near[b, d] > near[a, b] + near[c, d] + 1e-9:
                    path[i : j + 1], improved = path[j : i - 1 : -1], True
    return path[:-1]
