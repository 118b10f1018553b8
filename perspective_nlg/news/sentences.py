"""Splits articles into the sentences that a summary may use."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from perspective_nlg.news.article import HAN, Article
from perspective_nlg.news.extra import needs_extra
from perspective_nlg.news.trimming import Trimming
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

with needs_extra():
    import sentencex

#: A line shorter than this ends its paragraph. A longer one may only have been wrapped.
_SHORT_LINE = 40
_FINISHED = re.compile(r"[.!?\u3002\uff01\uff1f][\"'”\u2019)\]\u300d ]*$")
_FULL_NAME = re.compile(r"[A-Z][a-z]+ (?<!The )(?=([A-Z]\w+))")


@dataclass(frozen=True, slots=True)
class Sentence:
    """`index` counts an article's usable sentences from 0, and `text` is `original`, trimmed.

    A sentence `dangles` if it would puzzle or mislead without the one before it. `surname` is one that it
    uses alone, after the article has given the full name.
    """

    article: Article
    index: int
    original: str
    text: str
    dangles: bool = False
    surname: str = ""

    @property
    def words(self) -> int:
        """Two Chinese characters count as a word."""
        return len(self.text.split()) + len(HAN.findall(self.text)) // 2


def sentences_of(articles: Iterable[Article], library: Overlays = NO_OVERLAYS) -> list[Sentence]:
    """An article with no finished sentence gives its unfinished ones or, failing those, its title."""
    rules = Trimming.of(library)
    sentences = []
    for article in articles:
        found = list(_usable(article.text, rules))
        found = [one for one in found if _FINISHED.search(one[0][-8:])] or found
        surnames: set[str] = set()
        for index, (original, quoted) in enumerate(found or _usable(article.title, rules)):
            text = original if quoted else rules.trim(original)
            surname = next((name for name in rules.bare_names.findall(text) if name in surnames), "")
            sentences.append(Sentence(article, index, original, text, quoted or rules.dangles(text), surname))
            surnames.update(_FULL_NAME.findall(text))
    return [one for one in sentences if one.text]


def _usable(text: str, rules: Trimming) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it starts inside a quotation."""
    paragraphs = ["", *_paragraphs(text), ""]
    for before, paragraph, after in zip(paragraphs, paragraphs[1:], paragraphs[2:], strict=False):
        if rules.captions.search(paragraph):
            continue
        block = bool(rules.before_quotations.search(before[-100:]))
        block = block or any(map(rules.after_quotations.search, (paragraph, after[:100])))
        marks = 0
        for sentence in _split(paragraph, rules):
            if not rules.is_boilerplate(sentence):
                yield sentence, bool(block or marks % 2)
            marks += sum(map(sentence.count, '"“”'))


def _paragraphs(text: str) -> Iterator[str]:
    words: list[str] = []
    for line in [*text.splitlines(), ""]:
        words += line.split()
        if words and len(line.strip()) < _SHORT_LINE:
            yield " ".join(words)
            words = []


def _split(paragraph: str, rules: Trimming) -> list[str]:
    pieces: list[str] = []
    for piece in sentencex.segment("en", paragraph):
        if pieces and rules.false_breaks.match(pieces[-1] + piece, len(pieces[-1])):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return [piece.strip() for piece in pieces if piece.strip()]
