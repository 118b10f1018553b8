"""Which at-bats each sentence of a story tells."""

from collections.abc import Sequence
from dataclasses import dataclass

from perspective_nlg.baseball.alignment.lexicon import lexicon
from perspective_nlg.baseball.alignment.matching import plays_told, propose, weigh
from perspective_nlg.baseball.alignment.sentences import split_sentences
from perspective_nlg.baseball.scorecard import Scorecard, ScoredPlay
from perspective_nlg.errors import InputError
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

#: In characters.
MAX_ARTICLE, MAX_SENTENCE = 100_000, 3_000


@dataclass(frozen=True, slots=True)
class AlignedSentence:
    """`plays` holds the play that ended each at-bat told, in the order of telling."""

    text: str
    plays: tuple[ScoredPlay, ...]


def align(text: str, card: Scorecard, library: Overlays = NO_OVERLAYS) -> list[AlignedSentence]:
    if len(text) > MAX_ARTICLE:
        raise InputError(f"the article is over the limit of {MAX_ARTICLE:,} characters")
    return align_sentences(split_sentences(text, library), card, library)


def align_sentences(
    sentences: Sequence[str], card: Scorecard, library: Overlays = NO_OVERLAYS
) -> list[AlignedSentence]:
    for number, sentence in enumerate(sentences, 1):
        if len(sentence) > MAX_SENTENCE:
            raise InputError(f"sentence {number} is over the limit of {MAX_SENTENCE:,} characters")
    tables = lexicon(library).tables
    weighed = weigh(propose(sentences, card, library), tables.alone, tables.in_context)
    return [AlignedSentence(text, plays_told(links)) for text, links in zip(sentences, weighed, strict=True)]
