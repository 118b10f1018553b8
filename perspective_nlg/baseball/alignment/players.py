"""The names by which a story may call the players of one game."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from perspective_nlg.accents import unaccented
from perspective_nlg.baseball.alignment.lexicon import Lexicon
from perspective_nlg.baseball.game import Game

_MARKS = str.maketrans("\u2019\u2018\u2013", "''-")
_WORD = re.compile(
    r"""\d+-\d+|\.\d+|n't|'s\b|[^\W_]+(?:'(?![st]\b)[^\W_]+)*?(?=n't|[\W_]|$)(?:'(?![st]\b)\w+)?|[,;:()']"""
)
#: The fewest letters of a name that may stand for it: "Youk".
_SHORTEST = 4
#: How like a surname a misspelling must be: one letter wrong in seven, or one missing in five.
_ALIKE = 0.85


def tokens(text: str) -> list[str]:
    """The same words, in their own case, whether or not the text was tokenised or has accents."""
    text = re.sub(r"(?<=\d) ?(?:-|to) ?(?=\d+\b)", "-", unaccented(text).translate(_MARKS))
    text = re.sub(r"\b[JS]r\b\.?|\bII+\b", "", re.sub("''", " ", text))
    return ["'s" if word == "'" else word for word in _WORD.findall(text)]


class Players:
    """Finds names. A surname that two players share means the one last named in full, if either was."""

    def __init__(self, game: Game, known: Lexicon) -> None:
        self._verb = re.compile(known.tables.syntax.verb)
        self._names: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._short: dict[str, set[str]] = defaultdict(set)
        self._firsts: dict[str, str] = {}
        self._meant: dict[frozenset[str], frozenset[str]] = {}
        for person in (*game.away.players, *game.home.players):
            first, last = _key(person.first), _key(person.last)
            self._firsts[person.id] = "".join(first)
            nicknames = known.tables.nicknames.get(" ".join(tokens(person.name)), ())
            for name in (
                last,
                ("".join(last),),
                first + last,
                ("".join(first), *last),
                *map(_key, nicknames),
            ):
                self._names[name].add(person.id)
            for word in (*first, *last):
                for length in range(_SHORTEST, len(word) + 1):
                    self._short[word[:length]].add(person.id)
        self._longest = max(map(len, self._names), default=0)
        self._surnames = sorted(name[0] for name in self._names if len(name) == 1)
        self._teams = _key(" ".join(f"{team.city} {team.nickname}" for team in (game.away, game.home)))
        for word in self._teams:
            self._short.pop(word, None)

    def mended(self, words: Sequence[str]) -> Iterator[str]:
        """The words, with surnames put right that are in lower case, misspelt or run into their verb."""
        verb = self._verb
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
            key = word.lower()
            near = [name for name in self._surnames if name[0] == key[0]]
            acts = verb.fullmatch(after) and before.lower() not in ("a", "an", "the")
            likely = [name for name in near if acts or (before.lower(), name) in self._names]
            if key in near:
                yield word.title() if word == key and key in likely else word
            elif not word[0].isupper() or len(key) <= _SHORTEST or key in self._short or key in self._teams:
                yield word
            elif glued := [name for name in near if key.startswith(name) and verb.fullmatch(key, len(name))]:
                yield from (glued[0].title(), key.removeprefix(glued[0]))
            else:
                near = [name for name in likely if abs(len(name) - len(key)) <= 1]
                yield next((name.title() for name in get_close_matches(key, near, 1, _ALIKE)), word)

    def at(self, words: Sequence[str], start: int) -> tuple[int, frozenset[str]]:
        """How many words at `start` are a name, if any, and whom it may mean."""
        word = words[start]
        if word.islower() and not any(map(str.istitle, words[start + 1 : start + 2])) and word[1:2] != "'":
            return 0, frozenset()
        if found := self._exact(words, start):
            length, ids = found
            if len(ids) == 1:
                for size in range(1, length):
                    tail = tuple(map(str.lower, words[start + size : start + length]))
                    self._meant[frozenset(self._names.get(tail, ()))] = ids
            return length, self._meant.get(ids, ids)
        if not word[0].isupper():
            return 0, frozenset()
        if found := self._exact(words, start + 1):
            if ids := frozenset(one for one in found[1] if self._firsts[one][:2] == word[:2].lower()):
                self._meant[found[1]] = ids
                return found[0] + 1, ids
            return 0, frozenset()
        beside = [*words[max(start - 1, 1) : start], *words[start + 1 : start + 2]]
        ids = frozenset(self._short.get(word.lower(), ()))
        alone = len(ids) == 1 and not any(map(str.istitle, beside))
        whole = start > 0 or any(self._firsts[one] == word.lower() for one in ids)
        return (1, ids) if alone and whole else (0, frozenset())

    def _exact(self, words: Sequence[str], start: int) -> tuple[int, frozenset[str]] | None:
        for length in range(min(self._longest, len(words) - start), 0, -1):
            name = words[start : start + length]
            if not name[-1].islower() and (ids := self._names.get(tuple(map(str.lower, name)))):
                return length, frozenset(ids)
        return None


def _key(name: str) -> tuple[str, ...]:
    return tuple(map(str.lower, tokens(name)))
