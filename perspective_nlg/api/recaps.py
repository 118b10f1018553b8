"""Stories from a source: a few at once, or an archive's as a stream."""

import functools
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from perspective_nlg import batch
from perspective_nlg.api.domains import BASEBALL, DomainKey, Libraries
from perspective_nlg.api.inputs import (
    OnError,
    Source,
    StrPath,
    Which,
    several,
    successes,
)
from perspective_nlg.api.running import chosen, stream, writer_of
from perspective_nlg.api.stores import Stored
from perspective_nlg.errors import InputError, PnlgError, UsageError
from perspective_nlg.garbage import uncollected
from perspective_nlg.planning.ordering import Order
from perspective_nlg.publishing.story import Story
from perspective_nlg.realization.style import Style
from perspective_nlg.request import Note, Request, Retelling
from perspective_nlg.subjects import Subject

Outcome = Story | PnlgError


@dataclass(frozen=True, slots=True)
class Article:
    """A published story to retell. `Retelling` explains the other fields."""

    path: Path
    order: Order = Order.PERSPECTIVE
    same_wording: bool = False
    limited: bool = False

    @classmethod
    def of(
        cls, path: StrPath | None, order: str | None, same_wording: bool, limited: bool
    ) -> "Article | None":
        if path is None:
            if order or same_wording:
                raise UsageError("an order and the same wording are for a retelling; give an article")
            return None
        if order not in (None, *Order):
            raise UsageError(f"an order is one of {', '.join(Order)}, not {order!r}")
        return cls(Path(path), Order(order or Order.PERSPECTIVE), same_wording, limited)

    def retelling(self, subject: Subject, library: Libraries) -> Retelling:
        from perspective_nlg.api.articles import align_file
        from perspective_nlg.baseball.scorekeeping import keep_score
        from perspective_nlg.baseball.subjects import GameSubject

        if not isinstance(subject, GameSubject):
            raise UsageError("only an article about a baseball game, read from its file, can be aligned")
        sentences = align_file(self.path, keep_score(subject.game), library)
        keys = tuple(f"#{play.index + 1}" for sentence in sentences for play in sentence.plays)
        if not keys:
            raise InputError(f"{self.path} tells none of this game's plays", subject=subject.id)
        return Retelling(keys, self.order, self.same_wording, self.limited)


def recap(
    source: Source | Stored,
    *,
    perspective: str = "all",
    length: str | int | None = None,
    seed: int = 0,
    focus: str | None = None,
    audience: str | None = None,
    style: Style | StrPath | None = None,
    pin: str | int | Iterable[str | int] = (),
    drop: str | int | Iterable[str | int] = (),
    notes: Mapping[str, str] | Iterable[Note] = (),
    article: StrPath | None = None,
    order: str | None = None,
    same_wording: bool = False,
    domain: str = BASEBALL,
    library: Libraries = (),
    on_error: OnError = None,
    **which: Unpack[Which],
) -> list[Story]:
    """The stories of each game in the source, written in this process. `Request` explains the options.

    `length` is "standard" unless given. A retelling of the file `article` has no ceiling unless it is given.
    """
    if isinstance(notes, Mapping):
        notes = [Note(str(play), text) for play, text in notes.items()]
    if not isinstance(style, Style):
        style = Style.read(Path(style)) if style else Style()
    retold = Article.of(article, order, same_wording, limited=length is not None)
    length = Request().length if length is None else length
    request = Request(
        perspective, length, seed, focus, audience, style, several(pin), several(drop), tuple(notes)
    )
    outcomes = recap_batch(source, request, article=retold, domain=domain, library=library, jobs=1, **which)
    return list(successes(outcomes, on_error))


def recap_batch(
    source: Source | Stored,
    request: Request | None = None,
    *,
    article: Article | None = None,
    domain: str = BASEBALL,
    library: Libraries = (),
    jobs: int | None = None,
    executor: Executor | None = None,
    **which: Unpack[Which],
) -> Generator[Outcome, None, None]:
    """Each story, or the error that stands in its place, in the source's order and in bounded memory.

    The work is spread over `jobs` processes (by default, one a core) or given to `executor`. Games that
    lack the player in focus or the side asked for are skipped. A fault in the request or library is raised.
    """
    key = DomainKey.of(domain, library)
    request, subjects = assignment(key, source, request or Request(), article, which)
    return stream(
        batch.run(functools.partial(attempts, key, request), subjects, jobs=jobs, executor=executor)
    )


def assignment(
    key: DomainKey, source: Source | Stored, request: Request, article: Article | None, which: Which
) -> tuple[Request, Iterable[Subject | PnlgError]]:
    """The request, with the plays of any article, and the subjects to write about."""
    if request.focus and (article or request.retelling):
        raise UsageError("a retelling takes its content from the article, so it cannot have a focus")
    subjects = chosen(key, source, request, which, "a retelling" if article or request.retelling else "")
    for subject in subjects if article else ():
        if article and not isinstance(subject, PnlgError):
            request = replace(request, retelling=article.retelling(subject, key.overlays))
    return request, subjects


@uncollected()
def attempts(key: DomainKey, request: Request, subject: Subject) -> list[Outcome]:
    return list(writer_of(key).attempts(subject, request))
