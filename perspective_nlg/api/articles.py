"""Published stories: which at-bats they tell, and how far two of them agree."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from perspective_nlg.api.domains import BASEBALL, DomainKey, Libraries
from perspective_nlg.api.games import scorecards
from perspective_nlg.api.inputs import OnError, Source, StrPath, Which, at_most_one, filters_of, successes
from perspective_nlg.baseball import alignment
from perspective_nlg.baseball.alignment import AlignedSentence
from perspective_nlg.baseball.alignment.overlap import Overlap
from perspective_nlg.baseball.scorecard import Scorecard
from perspective_nlg.errors import InputError
from perspective_nlg.sources import Document, require_utf8


def align(
    article: StrPath, source: Source, *, library: Libraries = (), **which: Unpack[Which]
) -> list[AlignedSentence]:
    """Each sentence of the story in a text file, with the at-bats of the source's one game that it tells."""
    (card,) = the_game(source, None, **which)
    return align_file(article, card, library)


def overlap(first: Sequence[AlignedSentence], second: Sequence[AlignedSentence]) -> Overlap:
    """The at-bats that only one of two aligned stories tells, and those that both tell."""
    return Overlap.of(*([play for one in story for play in one.plays] for story in (first, second)))


def the_game(source: Source, on_error: OnError, **which: Unpack[Which]) -> list[Scorecard]:
    """The one game, or none if `on_error` has been told why."""
    found = at_most_one(scorecards(source, filters_of(**which)), "an article")
    return list(successes(found or [InputError("the input holds no such game")], on_error))


def align_file(article: StrPath, card: Scorecard, library: Libraries = ()) -> list[AlignedSentence]:
    name = str(article)
    text = Document(name, Path(article)).read()
    if "\0" in text:
        raise InputError("this is not plain text; save the article as UTF-8 text", name)
    require_utf8(text, name)
    if not text.strip():
        raise InputError("the article is empty", name)
    try:
        return alignment.align(text, card, DomainKey.of(BASEBALL, library).tables)
    except InputError as error:
        raise InputError(error.cause, name) from None
