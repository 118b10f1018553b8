"""Which English name a Chinese name sounds like.

Each initial and final of the name's pinyin spells up to four letters. A candidate's score is the log of how
much likelier its letters are as such a spelling, summed over all alignments, than as letters drawn by chance.
"""

import functools
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from perspective_nlg.errors import LibraryError, Place
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

SOUNDS = "domain/news/sounds.json"
MOST_LETTERS = 4  # that one sound spells
LONGEST_NAME = 24  # in letters; a longer candidate matches nothing
UNSEEN = (0.003, 0.01, 0.003, 0.001, 0.0003)  # the odds of a spelling that the fit never saw, by its length
ROUNDS = 8
COMMON = 15  # a syllable seen this often has spellings of its own for its final

_Letters = Annotated[str, msgspec.Meta(max_length=MOST_LETTERS)]


@dataclass(frozen=True, slots=True)
class Sounds:
    """`characters` are those usual in foreign names. `costs[sound][letters]` is minus the log of the odds."""

    credit: str
    characters: str
    costs: dict[str, dict[_Letters, float]]


def fitted(library: Overlays) -> Sounds:
    return library.read(SOUNDS, _parse)


def _parse(file: LibraryFile) -> Sounds:
    try:
        return msgspec.json.decode(file.text, type=Sounds)
    except (msgspec.DecodeError, RecursionError) as error:
        raise LibraryError(f"not a table of sounds: {error}", Place(file.name)) from None


class Candidates:
    """English names, laid out so that a Chinese name is scored against all of them at once."""

    def __init__(self, names: Iterable[str], sounds: Sounds | None = None) -> None:
        self.names = [name for name in names if 0 < len(letters(name)) <= LONGEST_NAME]
        sounds = sounds or fitted(NO_OVERLAYS)
        self.characters, self._costs = sounds.characters, sounds.costs
        spelled = [letters(name) for name in self.names]
        self._lengths = np.array([len(one) for one in spelled], dtype=int)
        # A piece of letters is known by a number; the first few stand for unseen pieces of each length.
        pieces = sorted({piece for row in self._costs.values() for piece in row})
        number = {piece: at for at, piece in enumerate(pieces, len(UNSEEN))}
        self._odds = {}
        for sound, row in (*self._costs.items(), ("", dict[str, float]())):
            odds = np.array([*UNSEEN, *(UNSEEN[len(piece)] for piece in pieces)])
            odds[[number[piece] for piece in row]] += np.exp(-np.array(list(row.values())))
            self._odds[sound] = odds
        self._pieces = np.zeros((MOST_LETTERS + 1, LONGEST_NAME + 1, len(spelled)), dtype=np.int32)
        for column, one in enumerate(spelled):
            for start, end in _spans(one):
                self._pieces[end - start, start, column] = number.get(one[start:end], end - start)

    def scores(self, chinese: str) -> NDArray[np.float64]:
        """A score for each of `names`: above zero, the name's sounds explain it better than chance does."""
        scores = np.full(len(self.names), -np.inf)
        width = min(4 * len(chinese) + 2, LONGEST_NAME)
        near = np.flatnonzero((self._lengths >= len(chinese) - 1) & (self._lengths <= width))
        pieces = self._pieces[:, : width + 1].take(near, axis=2)
        reached = np.zeros((width + 1, len(near)))
        reached[0] = 1
        for sound, _ in _sounds(chinese, self._costs):
            odds, before = self._odds.get(sound, self._odds[""]), reached
            reached = before * odds.take(pieces[0])
            for size in range(1, MOST_LETTERS + 1):
                reached[size:] += before[:-size] * odds.take(pieces[size, :-size])
        with np.errstate(divide="ignore"):
            scores[near] = np.log(reached[self._lengths[near], np.arange(len(near))])
        return scores


def letters(name: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).casefold())


@functools.cache
def syllable(character: str) -> str:
    """The usual pinyin of a character, without its tone, or nothing if it is not Chinese."""
    from pypinyin import lazy_pinyin

    return "".join(lazy_pinyin(character, errors="ignore"))


def fit(pairs: Sequence[tuple[str, str]], credit: str) -> Sounds:
    """Learn the costs from (Chinese, English) names, by expectation maximisation."""
    characters = Counter(character for chinese, _ in pairs for character in chinese if syllable(character))
    syllables = Counter(map(syllable, characters.elements()))
    common = {one for one, count in syllables.items() if count >= COMMON}
    examples = [(list(_sounds(chinese, common)), letters(english)) for chinese, english in pairs]
    alphabet = Counter(letter for _, english in examples for letter in english)
    chance = {letter: count / alphabet.total() for letter, count in alphabet.items()}
    # At first, a sound is likeliest to be spelled as in pinyin.
    odds = {sound: {wider.strip("-"): 1.0} for sounds, _ in examples for sound, wider in sounds}
    for _ in range(ROUNDS):
        counts: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for sounds, english in examples:
            for at, piece, share in _alignments([odds.get(sound, {}) for sound, _ in sounds], english):
                for sound in set(sounds[at]):
                    counts[sound][piece] += share
        odds = {
            sound: {
                piece: (count - 0.5) / total / math.prod(chance[letter] for letter in piece)
                for piece, count in sorted(row.items())
                if count > 0.6
            }
            for sound, row in sorted(counts.items())
            for total in [sum(row.values())]
        }
    costs = {
        sound: {piece: round(-math.log(value), 1) for piece, value in row.items()}
        for sound, row in odds.items()
        if row
    }
    return Sounds(credit, "".join(sorted(one for one, count in characters.items() if count > 1)), costs)


def _sounds(chinese: str, common: Container[str]) -> Iterator[tuple[str, str]]:
    """Each sound, and the wider class that it belongs to: `b-` is an initial, `-a` a final, `ba` its a."""
    for one in filter(None, map(syllable, chinese)):
        final = one.lstrip("bcdfghjklmnpqrstwxyz")
        if initial := one.removesuffix(final):
            yield f"{initial}-", f"{initial}-"
        yield one if one in common else f"-{final}", f"-{final}"


def _spans(english: str) -> list[tuple[int, int]]:
    last = len(english)
    return [(at, end) for at in range(last + 1) for end in range(at, min(at + MOST_LETTERS, last) + 1)]


def _alignments(rows: Sequence[dict[str, float]], english: str) -> Iterator[tuple[int, str, float]]:
    """How probably each sound, given by its row of odds, spells each piece of the name (forward-backward)."""
    spans = [(start, end, english[start:end]) for start, end in _spans(english)]
    steps = [
        [(start, end, row.get(piece, 0) + UNSEEN[end - start]) for start, end, piece in spans] for row in rows
    ]
    forward = np.zeros((len(rows) + 1, len(english) + 1)).tolist()
    backward = [row.copy() for row in forward]
    forward[0][0] = backward[-1][-1] = 1.0
    for at, step in enumerate(steps):
        for start, end, odds in step:
            forward[at + 1][end] += forward[at][start] * odds
    for at, step in reversed(list(enumerate(steps))):
        for start, end, odds in step:
            backward[at][start] += (onward := odds * backward[at + 1][end])
            if (weight := forward[at][start] * onward) > forward[-1][-1] / 1000:
                yield at, english[start:end], weight / forward[-1][-1]
