"""Chooses the sentences of a summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from perspective_nlg.news.ranker import Ranker
from perspective_nlg.news.salience import Salience
from perspective_nlg.news.sentences import Sentence
from perspective_nlg.news.thresholds import Thresholds
from perspective_nlg.subjects import NO_OVERLAYS, Overlays


class Method(StrEnum):
    LLR = auto()
    QR = auto()
    CENTROID = auto()
    KLSUM = auto()
    LEARNED = auto()


DEFAULT = Method.LEARNED


@dataclass(frozen=True, slots=True)
class Choice:
    """`score` is what the sentence added when it was chosen, against the best first sentence's 1."""

    sentence: Sentence
    score: float


def select(
    sentences: Sequence[Sentence],
    words: int,
    method: Method = DEFAULT,
    bias: Sequence[float] | None = None,
    library: Overlays = NO_OVERLAYS,
) -> list[Choice]:
    """Whole sentences of at most `words` words in all, in order of selection.

    `bias` is a viewpoint's affinity for each sentence, from 0 to 1. Slight sentences, and then those that
    dangle, are used only if no other fits. One with a bare surname waits for another that names the person.
    """
    if not sentences:
        return []
    ranker, limits = Ranker.of(library), Thresholds.of(library)
    story = Salience(sentences, ranker.background, library)
    gains = {
        Method.LLR: story.llr,
        Method.QR: story.qr,
        Method.CENTROID: story.centroid,
        Method.KLSUM: story.klsum,
    }.get(method) or ranker.gains(story)
    steering = limits.steering ** np.array(0.0 if bias is None else bias)
    fits = story.words <= words
    sound = fits & ~np.array([one.dangles for one in sentences])
    free = next((one for one in (sound & (story.words >= limits.slight), sound) if one.any()), fits)
    chosen: dict[int, float] = {}
    while free.any():
        added = gains(list(chosen))
        scores = (added + (limits.floor * added.max() or 1)) * steering
        said = " ".join(sentences[at].text for at in chosen)
        ready = free & np.array([one.surname in said for one in sentences])
        if chosen and not ready.any():
            break
        best = int(np.where(ready if ready.any() else free, scores, -1).argmax())
        chosen[best] = float(scores[best])
        words -= sentences[best].words
        free = free & (story.words <= words) & (story.similarity([best])[:, 0] <= limits.repeats)
        free &= np.array([one.text != sentences[best].text for one in sentences])
    return [Choice(sentences[at], score / max(chosen.values())) for at, score in chosen.items()]
