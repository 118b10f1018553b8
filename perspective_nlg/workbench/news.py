"""The news page's routes. Nothing is held: the page keeps the articles, and sends back a story's."""

import datetime
import functools
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from perspective_nlg.api.domains import DomainKey
from perspective_nlg.api.inputs import successes
from perspective_nlg.errors import NoStoryError, PnlgError
from perspective_nlg.news.article import Article, Viewpoint
from perspective_nlg.news.places import home_of
from perspective_nlg.paths import BUILTIN
from perspective_nlg.workbench import schema
from perspective_nlg.workbench.limits import Limits
from perspective_nlg.workbench.shelf import upload_label
from perspective_nlg.workbench.workers import Workers, allow_memory

Result = TypeVar("Result")

SAMPLE = BUILTIN / "domain/news/sample.jsonl"
_OFFERED_NAMES = 30


@dataclass(frozen=True, slots=True)
class NewsStory:
    id: str
    articles: list[Article]


@dataclass(frozen=True, slots=True)
class NewsFile:
    stories: list[NewsStory]
    errors: list[str]


class NewsOptions(BaseModel, extra="forbid", frozen=True):
    """One story's articles, and the options of `pnlg news summarize`."""

    articles: list[Article] = Field(min_length=1)
    words: int = 100
    entity: schema.Name = ""
    topic: schema.Name = ""
    polarity: float | None = None
    place: schema.Name = ""


@dataclass(frozen=True, slots=True)
class Quoted:
    text: str
    publishers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Browsed:
    """`sentences` pairs each text with whether an article above has said it."""

    title: str
    publisher: str
    country: str
    sentences: list[tuple[str, bool]]


@dataclass(frozen=True, slots=True)
class NewsViews:
    """`entities` are the story's commonest names."""

    summary: list[Quoted]
    focusing: list[Quoted]
    browsing: list[Browsed]
    entities: list[str]


def routes(workers: Workers, library: Sequence[str], limits: Limits) -> APIRouter:
    router = APIRouter(prefix="/api/news")

    async def run(work: Callable[[], Result], what: str) -> Result:
        async with workers.lent() as worker:
            bounded = functools.partial(_within, limits.worker_bytes, work)
            return await worker.run(bounded, what, limits.upload_seconds)

    @router.get("/sample")
    async def news_sample() -> NewsFile:
        """The stories of the bundled articles."""
        return await run(functools.partial(_stories, SAMPLE, library), "reading the sample")

    @router.post("/stories", openapi_extra=schema.FILE)
    async def news_stories(request: Request, name: str = "") -> NewsFile:
        """The stories in a file of articles, as given or else detected. `name` labels it in messages."""
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, upload_label(name))
            file.write_bytes(await request.body())
            return await run(functools.partial(_stories, file, library), "reading the file")

    @router.post("/views")
    async def news_views(options: NewsOptions) -> NewsViews:
        """One story's summary, and its focusing and browsing views, from a viewpoint."""
        return await run(functools.partial(_views, options, library), "summarising")

    return router


def _within(memory: int, work: Callable[[], Result]) -> Result:
    """The extra `news` is first imported here, in a worker, so the server runs without it."""
    import perspective_nlg.api.news_summaries  # noqa: F401

    allow_memory(memory)
    return work()


def _stories(file: Path, library: Sequence[str]) -> NewsFile:
    from perspective_nlg.api.news_stories import NEWS
    from perspective_nlg.news.reading import read_articles
    from perspective_nlg.news.subjects import stories_of

    errors: list[PnlgError] = []
    found = stories_of(read_articles([file]), DomainKey.of(NEWS, library).tables)
    stories = [
        NewsStory(story.id, [_unplaced(one, file) for one in story.articles])
        for story in successes(found, errors.append)
    ]
    return NewsFile(stories, [str(error).replace(str(file), file.name) for error in errors])


def _unplaced(article: Article, file: Path) -> Article:
    """Without the folder that it was read from."""
    name, source = (text.replace(str(file), file.name) for text in (article.id, article.source))
    return replace(article, id=name, source=source)


def _views(options: NewsOptions, library: Sequence[str]) -> NewsViews:
    from perspective_nlg.api.news_stories import NEWS
    from perspective_nlg.api.news_summaries import View, summarize
    from perspective_nlg.news.viewpoints import entities

    story = options.articles[0].story or "story"
    articles = [
        replace(one, story=story, date=one.date and one.date.replace(tzinfo=one.date.tzinfo or datetime.UTC))
        for one in options.articles
    ]
    viewpoint = Viewpoint(options.entity, options.topic, options.polarity, options.place)
    viewed = functools.partial(summarize, articles, words=options.words, viewpoint=viewpoint, library=library)
    try:
        chosen = [quote.sentence for quote in viewed()[0].quotes]
    except NoStoryError:
        chosen = []
    (agreed,), (read,) = viewed(view=View.FOCUSING), viewed(view=View.BROWSING)
    tables = DomainKey.of(NEWS, library).tables
    pages = {
        one: Browsed(one.title, one.publisher or one.id, home.names[0] if home else "", [])
        for one in read.articles
        for home in [home_of(one, tables)]
    }
    for quote in read.quotes:
        pages[quote.sentence.article].sentences.append((quote.sentence.text, bool(quote.already_said)))
    names = Counter(name for quote in read.quotes for name in entities(quote.sentence.text, tables))
    return NewsViews(
        [Quoted(one.text, (one.article.publisher or one.article.id,)) for one in chosen],
        [Quoted(quote.sentence.text, quote.publishers or ()) for quote in agreed.quotes],
        list(pages.values()),
        [name for name, _ in names.most_common(_OFFERED_NAMES)],
    )
