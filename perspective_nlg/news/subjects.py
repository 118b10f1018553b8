"""How news joins the engine: the `perspective_nlg.readers` entry point."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from perspective_nlg.errors import InputError, UsageError, suggestion
from perspective_nlg.news.article import Article, Viewpoint
from perspective_nlg.news.extra import needs_extra
from perspective_nlg.subjects import NO_OVERLAYS, Facts, Filters, Overlays

with needs_extra():
    from perspective_nlg.news import ordering, selection, viewpoints
    from perspective_nlg.news.facts import Assessment, describe, first_day, key_of
    from perspective_nlg.news.reading import read_articles
    from perspective_nlg.news.sentences import sentences_of

#: The runners-up are what a summary so many times as long would add.
_RESERVE = 3


@dataclass(frozen=True, slots=True)
class Settings:
    words: int = 100
    method: selection.Method = selection.DEFAULT
    order: ordering.Order = ordering.Order.CHRONOLOGY
    viewpoint: Viewpoint = Viewpoint()  # noqa: RUF009


@dataclass(frozen=True, slots=True)
class StorySubject:
    """Only an `editable` one describes the sentences that were not chosen, which pins and drops need."""

    id: str
    articles: tuple[Article, ...]
    library: Overlays
    settings: Settings = Settings()
    editable: bool = True

    def facts(self) -> Facts:
        return describe(self.assess())

    def assess(self) -> Assessment:
        asked, library = self.settings, self.library
        sentences = sentences_of(self.articles, library)
        if not sentences:
            first = self.articles[0]
            raise InputError("its articles have no sentence to quote", first.source, first.line, self.id)
        bias = viewpoints.affinity(asked.viewpoint, sentences, library)
        chosen = selection.select(sentences, asked.words, asked.method, bias, library)
        taken = {key_of(one.sentence): one.sentence for one in chosen}
        more = (
            selection.select(sentences, asked.words * _RESERVE, asked.method, bias, library)
            if self.editable
            else []
        )
        runners_up = [one for one in more if key_of(one.sentence) not in taken]
        reading = [
            sentence
            for choices in (chosen, runners_up)
            if choices
            for sentence in ordering.order([one.sentence for one in choices], sentences, asked.order, library)
        ]
        return Assessment(
            self.id,
            asked.method,
            asked.words,
            viewpoints.ranked(asked.viewpoint, self.articles, library),
            [taken.get(key_of(one), one) for one in sentences] if self.editable else list(taken.values()),
            dict(zip(map(key_of, sentences), map(float, bias), strict=True)) if bias else {},
            chosen,
            runners_up,
            reading,
            library,
        )


def stories_of(
    read: Iterable[Article | InputError], library: Overlays
) -> Iterator[StorySubject | InputError]:
    """The errors, then each story that the articles name, then each one detected among the rest."""
    stories: dict[str, dict[str, Article]] = {}
    for one in read:
        if isinstance(one, InputError):
            yield one
        elif stories.setdefault(one.story, {}).setdefault(one.id, one) != one:
            yield InputError(f"the id {one.id} is taken by another article", one.source, one.line)
    if loose := stories.pop("", None):
        with needs_extra():
            from perspective_nlg.news.detection import detect

        given = set(stories)
        for assignment in detect(list(loose.values()), library):
            name = str(assignment.story)
            while name in given:
                name += "-detected"
            stories.setdefault(name, {})[assignment.id] = loose[assignment.id]
    for name, articles in stories.items():
        yield StorySubject(name, tuple(articles.values()), library)


def read_subjects(
    paths: Sequence[str | Path], filters: Filters, library: Overlays = NO_OVERLAYS
) -> Iterator[StorySubject | InputError]:
    if filters.team:
        raise UsageError("news has no teams; choose a story by its id or its date")
    seen = []
    for one in stories_of(read_articles(paths), library):
        if isinstance(one, InputError):
            yield one
            continue
        seen.append(one.id)
        if one.id in (filters.games or [one.id]) and filters.date in (None, first_day(one.articles)):
            yield one
    for missing in (name for name in filters.games if name not in seen):
        yield InputError(f"the input has no story {missing}{suggestion(missing, seen)}")
