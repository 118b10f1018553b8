"""Two ways to read a story, after Chen's news summariser: focusing and browsing."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from perspective_nlg.news.sentences import Sentence
from perspective_nlg.news.terms import terms, words
from perspective_nlg.news.thresholds import Thresholds
from perspective_nlg.news.trimming import Trimming
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


@dataclass(frozen=True, slots=True)
class Agreement:
    """`publishers` begins with the sentence's own. An article with no publisher goes by its id."""

    sentence: Sentence
    publishers: tuple[str, ...]


def focusing(sentences: Sequence[Sentence], library: Overlays = NO_OVERLAYS) -> list[Agreement]:
    """What two or more outlets say, each thing once: the most agreed on first, then the earliest.

    Of sentences that are alike the shortest is shown, since it says least that the others do not.
    """
    limits = Thresholds.of(library)
    alike: list[list[int]] = [[at] for at in range(len(sentences))]
    for later, earlier, cosine, _ in _overlaps(sentences, library):
        if cosine >= limits.alike:
            alike[later].append(earlier)
            alike[earlier].append(later)
    outlets = [one.article.publisher or one.article.id for one in sentences]
    votes = [tuple(dict.fromkeys(outlets[at] for at in group)) for group in alike]
    agreed: list[Agreement] = []
    told: set[int] = set()
    for at in sorted(range(len(sentences)), key=lambda at: (-len(votes[at]), sentences[at].index)):
        if len(votes[at]) > 1 and told.isdisjoint(alike[at]):
            equals = (one for one in alike[at] if len(votes[one]) == len(votes[at]))
            shown = min(equals, key=lambda one: len(sentences[one].text))
            agreed.append(Agreement(sentences[shown], votes[shown]))
            told.update(alike[at], alike[shown])
    return agreed


def browsing(sentences: Sequence[Sentence], library: Overlays = NO_OVERLAYS) -> list[tuple[Sentence, bool]]:
    """The sentences as they come, each with whether an earlier article has said it."""
    limits = Thresholds.of(library)
    said = {
        later
        for later, earlier, _, covered in _overlaps(sentences, library)
        if covered >= limits.covered and sentences[later].article != sentences[earlier].article
    }
    return [(sentence, at in said) for at, sentence in enumerate(sentences)]


def _overlaps(sentences: Sequence[Sentence], library: Overlays) -> Iterator[tuple[int, int, float, float]]:
    """A later and an earlier sentence, their cosine, and the part of the later that the earlier holds.

    A term that is all over the story, such as its main name, weighs little. Sentences are no pair if
    only one denies, or if their figures differ, and a new figure is never held.
    """
    least, denials = Thresholds.of(library).shared, Trimming.of(library).denials
    bags = [set(terms(one.text, library)) for one in sentences]
    uses = Counter(one for bag in bags for one in bag)
    weight = {one: math.log(1 + len(bags) / count) for one, count in uses.items()}
    sizes = [math.fsum(weight[one] for one in bag) for bag in bags]
    figures = [_figures(one.text) for one in sentences]
    denies = [bool(denials.search(one.text)) for one in sentences]
    having: defaultdict[str, list[int]] = defaultdict(list)
    for later, bag in enumerate(bags):
        counts: Counter[int] = Counter()
        for one in bag:
            counts.update(having[one])
            having[one].append(later)
        for earlier in sorted(at for at, count in counts.items() if count >= least or bag == bags[at]):
            added, lost = figures[later] - figures[earlier], figures[earlier] - figures[later]
            if denies[later] != denies[earlier] or (added and lost):
                continue
            shared = math.fsum(weight[one] for one in bag & bags[earlier])
            cosine = shared / math.sqrt(sizes[later] * sizes[earlier])
            yield later, earlier, cosine, 0 if added else shared / sizes[later]


def _figures(text: str) -> set[str]:
    said = words(text.lower())
    spelt = {str(value) for value, word in enumerate(_NUMBERS, 2) if word in said}
    return spelt | {word.replace(",", "") for word in said if word[0].isdigit()}
