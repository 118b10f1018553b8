"""Text as it was pasted or tokenised, cut into sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

from perspective_nlg.baseball.alignment.lexicon import lexicon
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

_END = re.compile(r"""[.!?…](?: ?''|["”\u2019')])?(?= (?:(?:``|["“\u2018'(]) ?)?(\w+))""")
#: A line under this share of the longest was ended by its writer, not by wrapping.
_FULL_LINE = 0.6


def split_sentences(text: str, library: Overlays = NO_OVERLAYS) -> list[str]:
    """Runs of white space become one space; nothing else is changed or left out."""
    abbreviations = map(re.escape, lexicon(library).tables.abbreviations.split())
    no_end = re.compile(rf"\b(?:[A-Z]|[ap]\.m{''.join(f'|{one}' for one in abbreviations)})\.$")
    return [sentence for block in _blocks(text) for sentence in _sentences(block, no_end)]


def _blocks(text: str) -> Iterator[str]:
    """Paragraphs and headings, with hard-wrapped lines joined."""
    lines = [" ".join(line.split()) for line in text.removeprefix("\ufeff").splitlines()]
    full = _FULL_LINE * max(map(len, lines), default=0)
    block: list[str] = []
    for line, following in pairwise([*lines, ""]):
        if not line:
            continue
        block.append(line)
        short = len(line) + len(following.partition(" ")[0]) < full
        if not following or (short and not following[0].islower()):
            yield " ".join(block)
            block = []


def _sentences(block: str, no_end: re.Pattern[str]) -> Iterator[str]:
    start = 0
    for end in _END.finditer(block):
        tail = block[max(start, end.end() - 16) : end.end()]
        if end[1][0].isupper() and not no_end.search(tail):
            yield block[start : end.end()]
            start = end.end() + 1
    yield block[start:]
