"""Grouping news articles into stories, following one story, and comparing two articles."""

import os
from collections.abc import Iterable

from perspective_nlg.api.domains import DomainKey, Libraries
from perspective_nlg.api.inputs import OnError, StrPath, several, successes
from perspective_nlg.errors import InputError
from perspective_nlg.news import detection
from perspective_nlg.news.article import Article
from perspective_nlg.news.detection import Assignment, Match
from perspective_nlg.news.reading import read_articles

NEWS = "news"
#: Files, folders or zips, or articles that have been read.
NewsSource = StrPath | Iterable[StrPath | Article]


def news_articles(source: NewsSource, *, on_error: OnError = None) -> list[Article]:
    """The articles of JSON Lines, text files, and saved RSS or Atom feeds."""
    return list(successes(articles_of(source), on_error))


def articles_of(source: NewsSource) -> list[Article | InputError]:
    given = [source] if isinstance(source, str | os.PathLike) else list(source)
    read = read_articles(one for one in given if not isinstance(one, Article))
    return [*(one for one in given if isinstance(one, Article)), *read]


def news_stories(
    source: NewsSource, *, library: Libraries = (), on_error: OnError = None
) -> list[Assignment]:
    """Each article's story, and whether it is the first of it, in the order of the input."""
    return detection.detect(news_articles(source, on_error=on_error), DomainKey.of(NEWS, library).tables)


def track_story(
    source: NewsSource, examples: str | Iterable[str], *, library: Libraries = (), on_error: OnError = None
) -> list[Match]:
    """For each article, whether it is on the story of the articles whose ids are `examples`."""
    return detection.track(
        news_articles(source, on_error=on_error), several(examples), DomainKey.of(NEWS, library).tables
    )


def link_articles(
    source: NewsSource, one: str, other: str, *, library: Libraries = (), on_error: OnError = None
) -> Match:
    """Whether the two articles with these ids are on the same story."""
    return detection.link(
        news_articles(source, on_error=on_error), one, other, DomainKey.of(NEWS, library).tables
    )
