"""Topic detection in a single pass, and on the same core first-story detection, tracking and linking."""

import datetime
import heapq
import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from perspective_nlg.errors import UsageError, suggestion
from perspective_nlg.news.article import Article
from perspective_nlg.news.vectors import Settings, Vector, vectors
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

_DAY = 86_400


@dataclass(frozen=True, slots=True)
class Assignment:
    """The story of the article `id`, and whether it is that story's earliest."""

    id: str
    story: str
    first: bool


@dataclass(frozen=True, slots=True)
class Match:
    """Whether the article `id` is on the same story as some others, and its similarity, from 0 to 1."""

    id: str
    same: bool
    similarity: float


@dataclass(frozen=True, slots=True)
class _Report:
    """An article as the pass sees it. `position` is its place in the input."""

    position: int
    vector: Vector
    day: float | None


@dataclass(eq=False, slots=True)
class _Topic:
    """`used` has, for each term, how many members the topic had when one last used it."""

    members: list[int] = field(default_factory=list)
    weights: dict[str, float] = field(default_factory=dict)
    used: dict[str, int] = field(default_factory=dict)
    length: float = 0
    day: float | None = None


class _Topics:
    """Topic vectors, indexed by term."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._index: dict[str, dict[_Topic, float]] = defaultdict(dict)

    def nearest(self, report: _Report) -> tuple[_Topic | None, float]:
        products: dict[_Topic, float] = defaultdict(float)
        for term, weight in report.vector.items():
            for topic, held in self._index[term].items():
                products[topic] += weight * held
        best, most = None, 0.0
        for topic, product in products.items():
            if (similarity := product / topic.length) > most:
                similarity *= self._settings.fading(report.day, topic.day)
                if similarity > most:
                    best, most = topic, similarity
        return best, most

    def add(self, report: _Report, topic: _Topic) -> None:
        topic.members.append(report.position)
        if report.day is not None:
            earlier = report.day if topic.day is None else topic.day
            topic.day = earlier + (report.day - earlier) * max(1 / len(topic.members), self._settings.drift)
        for term, weight in report.vector.items():
            topic.weights[term] = topic.weights.get(term, 0) + weight
            topic.used[term] = len(topic.members)
            holders = self._index[term]
            holders.pop(topic, None)
            holders[topic] = topic.weights[term]
            while len(holders) > self._settings.stories_a_term or self._over(next(iter(holders)), topic):
                del holders[next(iter(holders))]
        self._forget(topic)
        length, size = math.hypot(*topic.weights.values()), len(topic.members)
        topic.length = min(size, length * self._settings.looseness)

    def _over(self, topic: _Topic, latest: _Topic) -> bool:
        return not self._settings.fading(latest.day, topic.day)

    def _forget(self, topic: _Topic) -> None:
        """Drops the terms that are both old and light."""

        def worth(term: str) -> float:
            return topic.weights[term] * self._settings.recency ** (len(topic.members) - topic.used[term])

        for term in heapq.nsmallest(len(topic.weights) - self._settings.story_terms, topic.weights, worth):
            del topic.weights[term], topic.used[term]
            self._index[term].pop(topic, None)


def detect(articles: Iterable[Article], library: Overlays = NO_OVERLAYS) -> list[Assignment]:
    """One for each article, in the order given. Stories are named story-1, story-2 and so on, by age."""
    given, settings = list(articles), Settings.of(library)
    topics, found = _Topics(settings), {}
    for report, topic, _ in _decisions(_stream(given, library), topics, settings):
        found[report.position] = topic = topic or _Topic()
        topics.add(report, topic)
    names: dict[_Topic, str] = {}
    assigned = {}
    for at in sorted(found, key=lambda at: (given[at].date is None, _day(given[at]), at)):
        first = found[at] not in names
        assigned[at] = Assignment(given[at].id, names.setdefault(found[at], f"story-{len(names) + 1}"), first)
    return [assigned[at] for at in range(len(given))]


def track(
    articles: Iterable[Article], examples: Collection[str], library: Overlays = NO_OVERLAYS
) -> list[Match]:
    """Which articles are on the story of the `examples`, which are ids. Dates only set the order."""
    given, settings = list(articles), Settings.of(library)
    known = _positions(given, examples)
    stream = [_Report(one.position, one.vector, None) for one in _stream(given, library)]
    topics, followed = _Topics(settings), _Topic()
    for report in stream:
        if report.position in known:
            topics.add(report, followed)
    matches = {at: Match(given[at].id, True, 1.0) for at in known}
    rest = (report for report in stream if report.position not in known)
    for report, topic, similarity in _decisions(rest, topics, settings):
        matches[report.position] = Match(given[report.position].id, topic is followed, round(similarity, 4))
        if similarity >= settings.high:  # A doubtful article would let the story drift.
            topics.add(report, followed)
    return [matches[at] for at in range(len(given))]


def link(articles: Iterable[Article], one: str, other: str, library: Overlays = NO_OVERLAYS) -> Match:
    """Whether the article `other` is on the same story as `one`. The rest show which terms are rare."""
    given, settings = list(articles), Settings.of(library)
    reports = {report.position: report for report in _stream(given, library)}
    topics = _Topics(settings)
    topics.add(reports[min(_positions(given, [one]))], _Topic())
    _, similarity = topics.nearest(reports[min(_positions(given, [other]))])
    return Match(other, similarity >= settings.medium, round(similarity, 4))


def _decisions(
    stream: Iterable[_Report], topics: _Topics, settings: Settings
) -> Iterator[tuple[_Report, _Topic | None, float]]:
    """Each report with its topic, if it has one. The caller updates `topics` between them."""
    deferred: deque[tuple[int, _Report]] = deque()

    def overdue(now: float) -> Iterator[tuple[_Report, _Topic | None, float]]:
        while deferred and deferred[0][0] <= now:
            _, report = deferred.popleft()
            topic, similarity = topics.nearest(report)
            yield report, topic if similarity >= settings.medium else None, similarity

    for now, report in enumerate(stream):
        topic, similarity = topics.nearest(report)
        if settings.low <= similarity < settings.high:
            deferred.append((now + settings.deferral, report))
        else:
            yield report, topic if similarity >= settings.high else None, similarity
        yield from overdue(now)
    yield from overdue(math.inf)


def _stream(articles: Sequence[Article], library: Overlays) -> list[_Report]:
    """By date, then by wording, so that the input's order does not matter. The undated follow, as given."""

    def key(at: int) -> tuple[float, str, str]:
        day = _day(articles[at])
        return (math.inf, "", "") if day is None else (day, articles[at].title, articles[at].text)

    order = sorted(range(len(articles)), key=key)
    found = vectors([articles[at] for at in order], library)
    return [_Report(at, vector, _day(articles[at])) for at, vector in zip(order, found, strict=True)]


def _day(article: Article) -> float | None:
    if (date := article.date) is None:
        return None
    return date.replace(tzinfo=date.tzinfo or datetime.UTC).timestamp() / _DAY


def _positions(articles: Sequence[Article], wanted: Collection[str]) -> set[int]:
    ids = {article.id for article in articles}
    if not wanted:
        raise UsageError("tracking needs at least one example")
    for one in wanted:
        if one not in ids:
            raise UsageError(f"no article has the id {one}{suggestion(one, ids)}")
    return {at for at, article in enumerate(articles) if article.id in wanted}
