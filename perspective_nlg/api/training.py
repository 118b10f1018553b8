"""Fits a library's weights to published articles."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from perspective_nlg import batch
from perspective_nlg.api.domains import BASEBALL, DomainKey, Libraries, loaded
from perspective_nlg.api.games import scorecards
from perspective_nlg.api.inputs import OnError, Source, StrPath, open_source, successes
from perspective_nlg.baseball.alignment import align
from perspective_nlg.baseball.facts import describe
from perspective_nlg.baseball.scorecard import Scorecard
from perspective_nlg.baseball.training.archive import Article, read_articles
from perspective_nlg.baseball.training.grouping import Telling, fit_grouping, grouping_toml
from perspective_nlg.errors import InputError, PnlgError, UsageError
from perspective_nlg.knowledge.base import KnowledgeBase
from perspective_nlg.knowledge.expressions import Scope
from perspective_nlg.knowledge.weights import SELECTION
from perspective_nlg.planning.ordering import features_of
from perspective_nlg.subjects import Facts, Filters, Subject

if TYPE_CHECKING:
    from perspective_nlg.baseball.training.selection import Sample

GROUPING = "grouping.toml"
HOME = Path("domain", BASEBALL)


@dataclass(frozen=True, slots=True)
class Reported:
    """A game with an article about it, as a subject for a batch."""

    article: Article
    card: Scorecard

    @property
    def id(self) -> str:
        return self.card.game.id

    def facts(self) -> Facts:
        return Facts(*describe(self.card))


@dataclass(frozen=True, slots=True)
class Lesson:
    """What one article shows."""

    sample: "Sample"
    telling: Telling


@dataclass(frozen=True, slots=True)
class Trained:
    """The files written, and how many articles of each kind of writer they were fitted to."""

    files: tuple[Path, ...]
    articles: dict[str, int]


def train(
    articles: StrPath,
    source: Source,
    out: StrPath,
    *,
    library: Libraries = (),
    afresh: bool = False,
    force: bool = False,
    jobs: int | None = 1,
    on_error: OnError = None,
) -> Trained:
    """Writes a library of weights to `out`. They start from the present ones, unless `afresh`."""
    if not find_spec("scipy"):
        raise PnlgError('training needs SciPy; install it with: pip install "perspective-nlg[train]"')
    files = Path(out) / HOME / SELECTION, Path(out) / HOME / GROUPING
    if not force and (taken := [file for file in files if file.exists()]):
        raise UsageError(f"{taken[0]} already exists; choose another folder, or use --force to replace it")
    key = DomainKey.of(BASEBALL, library)
    paired = _paired(list(successes(read_articles(Path(articles)), on_error)), source)
    outcomes = batch.run(functools.partial(lesson_of, key), paired, jobs=jobs)
    lessons = list(successes(outcomes, on_error))
    if not lessons:
        raise InputError("there is no article to learn from", str(articles))
    texts = fitted(key, lessons, afresh)
    files[0].parent.mkdir(parents=True, exist_ok=True)
    for file, text in zip(files, texts, strict=True):
        file.write_text(text, "utf-8", newline="\n")
    return Trained(files, dict(Counter(one.sample.writer.value for one in lessons)))


def _paired(articles: Iterable[Article], source: Source) -> Iterator[Reported | InputError]:
    waiting = defaultdict(list)
    for article in articles:
        waiting[article.game].append(article)
    if not waiting:
        return
    opened = open_source(source, Filters())
    for card in scorecards(opened, Filters(tuple(waiting)) if isinstance(opened, list) else Filters()):
        if isinstance(card, Scorecard):
            yield from (Reported(article, card) for article in waiting.pop(card.game.id, ()))
        elif card.source or card.subject not in waiting:
            waiting.pop(card.subject, None)
            yield card
    for missing in waiting.values():
        yield from (article.fault("no game in the input has this id") for article in missing)


def lesson_of(key: DomainKey, reported: Subject) -> Lesson:
    from perspective_nlg.baseball.training.selection import Sample

    assert isinstance(reported, Reported)
    article, card, domain = reported.article, reported.card, loaded(key)
    side, writer = article.favours(card), article.writer(card)
    aligned = align(article.text, card, key.tables)
    told = list(dict.fromkeys(play.index for one in aligned for play in one.plays))
    if not told and not article.excerpt:
        raise article.fault("the article tells no play of this game")
    facts = reported.facts()
    base = KnowledgeBase(domain.reasoner, facts.turtle)
    game, plays = base.node(facts.iri), [row["play"] for row in base.select("{ ?play a bb:Play }")]
    variables = {domain.manifest.subject: game}
    sample = Sample.of(writer, article.excerpt, plays, told, Scope(variables, domain.definitions))
    scope = Scope(variables | {"side": game.get(f"{side}Team") if side else None}, domain.definitions)
    at_bats = [features_of(plays[index], scope) for index in told]
    scoring = [features_of(plays[play.index], scope) for play in card.plays if play.runs]
    return Lesson(sample, Telling(writer, card.box(side).team if side else "", at_bats, scoring))


def fitted(key: DomainKey, lessons: Sequence[Lesson], afresh: bool) -> tuple[str, str]:
    """The text of selection.toml and of grouping.toml."""
    from perspective_nlg.baseball.training.selection import fit_selection, selection_toml

    domain = loaded(key)
    prior = domain.selector.weights if domain.selector and not afresh else None
    selection = fit_selection([one.sample for one in lessons], domain.definitions, prior)
    grouping = fit_grouping([one.telling for one in lessons], None if afresh else domain.grouping)
    return selection_toml(selection, domain.definitions), grouping_toml(grouping)
