"""A story's articles, sentences, entities and scores as RDF, in the terms of ontology/news.ttl."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from perspective_nlg.knowledge.sparql import STANDARD_PREFIXES
from perspective_nlg.knowledge.turtle import Document, Term, iri
from perspective_nlg.news.article import Article
from perspective_nlg.news.selection import Choice, Method
from perspective_nlg.news.sentences import Sentence
from perspective_nlg.news.viewpoints import entities
from perspective_nlg.publishing.story import Table
from perspective_nlg.subjects import Facts, Overlays

ONTOLOGY = "https://perspective-nlg.example/ontology/news#"
DATA = "https://perspective-nlg.example/data/news"


@dataclass(frozen=True, slots=True)
class Assessment:
    """What the methods made of a story. `articles`, `chosen` and `runners_up` have the best first.

    `reading` holds the last two in reading order. `affinities` are by `key_of`.
    """

    story: str
    method: Method
    words: int
    articles: Sequence[Article]
    sentences: Sequence[Sentence]
    affinities: Mapping[str, float]
    chosen: Sequence[Choice]
    runners_up: Sequence[Choice]
    reading: Sequence[Sentence]
    library: Overlays


def key_of(sentence: Sentence) -> str:
    return f"{sentence.article.id}:{sentence.index + 1}"


def citations(articles: Sequence[Article]) -> dict[str, str]:
    """By id: the publisher, with the id too where that does not tell the articles apart."""
    counts = Counter(one.publisher for one in articles)
    return {
        one.id: one.publisher if one.publisher and counts[one.publisher] == 1 else _in_full(one)
        for one in articles
    }


def _in_full(article: Article) -> str:
    return f"{article.publisher} {article.id}".strip()


def sources(articles: Sequence[Article]) -> Table:
    rows = tuple((one.id, one.publisher, one.day, one.title) for one in articles)
    return Table("Sources", ("Article", "Publisher", "Date", "Title"), rows, summary=True)


def describe(found: Assessment) -> Facts:
    out, story = Document(STANDARD_PREFIXES | {"nw": ONTOLOGY}, "nw"), iri(DATA, "story", found.story)
    neutral = iri(story, "perspective", "neutral")
    out.describe(neutral, "pn:Perspective", rdfs_label="neutral")
    out.describe(
        story,
        "Story",
        pn_id=found.story,
        rdfs_label=found.story,
        pn_perspective=neutral,
        method=found.method.value,
        target=found.words,
        report=[iri(story, "article", one.id) for one in found.articles],
        sentence=[_name(story, one) for one in found.sentences],
    )
    _articles(out, story, found.articles)
    _sentences(out, story, found)
    _candidates(out, story, found)
    return Facts(story.strip("<>"), str(out), first_day(found.articles), tables=(sources(found.articles),))


def first_day(articles: Sequence[Article]) -> datetime.date | None:
    return min((one.date.date() for one in articles if one.date), default=None)


def _name(story: Term, sentence: Sentence) -> Term:
    return iri(story, "article", sentence.article.id, sentence.index + 1)


def _articles(out: Document, story: Term, articles: Sequence[Article]) -> None:
    cited = citations(articles)
    for rank, one in enumerate(articles, 1):
        out.describe(
            iri(story, "article", one.id),
            "Article",
            pn_id=one.id,
            rdfs_label=cited[one.id],
            pn_index=rank,
            pn_source=PurePath(one.source).name,
            pn_line=one.line or None,
            title=one.title,
            publisher=one.publisher,
            country=one.country,
            language=one.lang,
            published=one.date.isoformat() if one.date else None,
            citation=cited[one.id],
        )


def _sentences(out: Document, story: Term, found: Assessment) -> None:
    named: dict[str, Term] = {}
    for number, one in enumerate(found.sentences, 1):
        names = {name: iri(DATA, "entity", name) for name in entities(one.text, found.library)}
        named |= names
        out.describe(
            _name(story, one),
            "Sentence",
            pn_id=key_of(one),
            rdfs_label=key_of(one),
            pn_index=number,
            pn_source=PurePath(one.article.source).name,
            pn_line=one.article.line or None,
            article=iri(story, "article", one.article.id),
            text=one.text,
            words=one.words,
            affinity=found.affinities.get(key_of(one)),
            names=names.values(),
        )
    for name, entity in named.items():
        out.describe(entity, "Entity", rdfs_label=name)


def _candidates(out: Document, story: Term, found: Assessment) -> None:
    positions = {key_of(one): at for at, one in enumerate(found.reading, 1)}
    above = None
    for rank, one in enumerate((*found.chosen, *found.runners_up), 1):
        name, position = _name(story, one.sentence), positions[key_of(one.sentence)]
        kind = "Choice" if rank <= len(found.chosen) else "RunnerUp"
        out.describe(name, kind, score=one.score, rank=rank, position=position, outrankedBy=above)
        above = name
