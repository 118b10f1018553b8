"""The terms of an English text: its words, stemmed, without the stop words."""

import functools
import re
import unicodedata
from collections.abc import Callable

from perspective_nlg.accents import unaccented
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.news.extra import needs_extra
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

with needs_extra():
    import Stemmer  # type: ignore[import-not-found, unused-ignore]

_WORD = re.compile(r"(?:[A-Z]\.){2,}|[^\W_]+(?:['\u2019][^\W_]+|(?<=\d)[.,]\d+)*")
_STOP_WORDS = "domain/news/stop-words.txt"


def terms(text: str, library: Overlays = NO_OVERLAYS) -> list[str]:
    """In the text's order, with repeats."""
    return list(filter(None, map(library.read(_STOP_WORDS, _stemmer), words(text))))


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text))


def term(word: str, library: Overlays = NO_OVERLAYS) -> str:
    """Empty for a stop word. Case, accents and a possessive ending make no difference."""
    return library.read(_STOP_WORDS, _stemmer)(word)


def _stemmer(stop_words: LibraryFile) -> Callable[[str], str]:
    return functools.lru_cache(1 << 17)(
        functools.partial(_term, frozenset(stop_words.text.casefold().split()))
    )


def _term(stop_words: frozenset[str], word: str) -> str:
    if word in ("US", "U.S."):  # Not the pronoun.
        return "us"
    plain = unaccented(word).casefold().replace("\u2019", "'").replace(",", "").removesuffix("'s")
    if plain.endswith("."):
        plain = plain.replace(".", "")
    if plain in stop_words or (len(plain) == 1 and plain.isascii()):
        return ""
    return str(Stemmer.Stemmer("english", 0).stemWord(plain))  # A stemmer may not be shared by threads.
