"""Summaries of news stories, and the two views of their articles."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import TypeVar

from perspective_nlg.api.domains import DomainKey, Libraries
from perspective_nlg.api.inputs import OnError, successes
from perspective_nlg.api.running import writer_of
from perspective_nlg.errors import InputError, NoStoryError, PnlgError, UsageError
from perspective_nlg.news.article import Article, Viewpoint
from perspective_nlg.news.extra import needs_extra
from perspective_nlg.publishing import story as published
from perspective_nlg.publishing.layout import CITATION
from perspective_nlg.request import Request
from perspective_nlg.subjects import Facts

with needs_extra():
    from perspective_nlg.api.news_stories import NEWS, NewsSource, articles_of
    from perspective_nlg.news import facts, viewpoints, views
    from perspective_nlg.news.ordering import Order
    from perspective_nlg.news.selection import Method
    from perspective_nlg.news.sentences import Sentence, sentences_of
    from perspective_nlg.news.subjects import Settings, StorySubject, stories_of

MOST_WORDS = 1000

Option = TypeVar("Option", bound=StrEnum)


class View(StrEnum):
    SUMMARY = auto()
    FOCUSING = auto()
    BROWSING = auto()


@dataclass(frozen=True, slots=True)
class Quote:
    """A summary gives the `score`, focusing the `publishers` who agree, and browsing `already_said`."""

    sentence: Sentence
    score: float | None = None
    publishers: tuple[str, ...] | None = None
    already_said: bool | None = None

    def record(self) -> dict[str, object]:
        one = self.sentence
        viewed = {"score": self.score, "publishers": self.publishers, "already_said": self.already_said}
        return {
            "id": facts.key_of(one),
            "text": one.text,
            "original": one.original,
            "article": one.article.id,
            "publisher": one.article.publisher,
        } | {name: value for name, value in viewed.items() if value is not None}


@dataclass(frozen=True, slots=True)
class Summary:
    """`articles` are ranked by the viewpoint. `story` is for `render`, and holds a summary's plan."""

    id: str
    quotes: tuple[Quote, ...]
    articles: tuple[Article, ...]
    story: published.Story

    @property
    def text(self) -> str:
        return " ".join(one.sentence.text for one in self.quotes)

    def record(self) -> dict[str, object]:
        return {
            "story": self.id,
            "text": self.text,
            "sentences": [one.record() for one in self.quotes],
            "articles": [
                {"id": one.id, "title": one.title, "publisher": one.publisher, "country": one.country}
                for one in self.articles
            ],
        }


@dataclass(frozen=True, slots=True)
class _Assessed:
    """A subject whose sentences have been weighed already."""

    found: facts.Assessment

    @property
    def id(self) -> str:
        return self.found.story

    def facts(self) -> Facts:
        return facts.describe(self.found)


def summarize(
    source: NewsSource,
    *,
    words: int = Settings().words,
    viewpoint: Viewpoint | None = None,
    method: str | None = None,
    order: str | None = None,
    view: str = View.SUMMARY,
    library: Libraries = (),
    on_error: OnError = None,
) -> list[Summary]:
    """One for each `story` that the articles name, and for each one detected among those that name none.

    `source` is files and folders, or articles. `words`, `method` and `order` apply to the view "summary".
    """
    if not 1 <= words <= MOST_WORDS:
        raise UsageError(f"a summary has from 1 to {MOST_WORDS:,} words, not {words}")
    usual = Settings()
    settings = Settings(
        words,
        _option(Method, method or usual.method),
        _option(Order, order or usual.order),
        viewpoint or usual.viewpoint,
    )
    if settings.viewpoint.polarity is not None and not -1 <= settings.viewpoint.polarity <= 1:
        raise UsageError(f"a polarity is from -1 to 1, not {settings.viewpoint.polarity}")
    outcomes = _outcomes(source, settings, _option(View, view), DomainKey.of(NEWS, library))
    return list(successes(outcomes, on_error))


def _option(kind: type[Option], name: str) -> Option:
    try:
        return kind(name)
    except ValueError:
        raise UsageError(f"the {kind.__name__.lower()} is one of {', '.join(kind)}, not {name!r}") from None


def _outcomes(
    source: NewsSource, settings: Settings, view: View, key: DomainKey
) -> Iterator[Summary | PnlgError]:
    for one in stories_of(articles_of(source), key.tables):
        if isinstance(one, InputError):
            yield one
            continue
        subject = replace(one, settings=settings, editable=False)
        try:
            yield _summary(subject, key) if view is View.SUMMARY else _viewed(subject, view)
        except (InputError, NoStoryError) as error:
            yield error


def _summary(subject: StorySubject, key: DomainKey) -> Summary:
    found = subject.assess()
    if not found.chosen:
        raise NoStoryError(f"{subject.id}: no sentence fits in {found.words} words; allow more")
    (story,) = writer_of(key).stories(_Assessed(found), Request("neutral", found.words))
    quotes = {facts.key_of(one.sentence): Quote(one.sentence, round(one.score, 4)) for one in found.chosen}
    told = tuple(quotes[str(play["id"])] for sentence in story.sentences for play in sentence.plays)
    return Summary(subject.id, told, tuple(found.articles), story)


def _viewed(subject: StorySubject, view: View) -> Summary:
    library = subject.library
    articles = tuple(viewpoints.ranked(subject.settings.viewpoint, subject.articles, library))
    sentences, cited = sentences_of(articles, library), facts.citations(articles)
    if view is View.FOCUSING:
        quotes = tuple(
            Quote(one.sentence, publishers=tuple(one.publishers))
            for one in views.focusing(sentences, library)
        )
    else:
        quotes = tuple(Quote(one, already_said=said) for one, said in views.browsing(sentences, library))
    paragraphs = {one.id: number for number, one in enumerate(articles, 1)}
    printed = tuple(
        published.Sentence(
            one.sentence.text,
            number if view is View.FOCUSING else paragraphs[one.sentence.article.id],
            plays=({CITATION: _citation(one, cited[one.sentence.article.id])},),
        )
        for number, one in enumerate(quotes, 1)
    )
    unplanned = published.Step(view, "", "", "", "", "")
    day, tables = facts.first_day(articles), (facts.sources(articles),)
    story = published.Story(subject.id, view, "", "", "", day, printed, tables, "", unplanned)
    return Summary(subject.id, quotes, articles, story)


def _citation(quote: Quote, source: str) -> str:
    others = (quote.publishers or ())[1:]
    return source + f"; also {', '.join(others)}" * bool(others) + "; already said" * bool(quote.already_said)
