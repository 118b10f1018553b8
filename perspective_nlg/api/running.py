"""What recaps, explanations and exports share: choosing the subjects, and streaming the work done on each."""

import functools
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, TypeVar

from perspective_nlg.api.domains import KEPT, DomainKey, loaded
from perspective_nlg.api.inputs import Source, Which, at_most_one, filters_of
from perspective_nlg.api.stores import Stored, subjects_in
from perspective_nlg.briefing import audience_of, length_of
from perspective_nlg.errors import AbsentError, InputError, PnlgError, UsageError
from perspective_nlg.garbage import long_lived
from perspective_nlg.library import Library
from perspective_nlg.request import Request
from perspective_nlg.subjects import Subject

if TYPE_CHECKING:
    from perspective_nlg.writer import Writer

Item = TypeVar("Item")


def chosen(
    key: DomainKey, source: Source | Stored, request: Request, which: Which, alone: str = ""
) -> Iterable[Subject | PnlgError]:
    """A fault in the request is raised at once. `alone` names what needs exactly one subject, if anything."""
    manifest, _ = Library(key.overlays).manifest(key.name)
    length_of(manifest, request.length)
    audience_of(manifest, request.audience)
    if not all(note.text.strip() for note in request.notes):
        raise UsageError("a note is empty")
    subjects = subjects_in(key, source, filters_of(**which))
    if alone or request.pin or request.drop or request.notes:
        return at_most_one(subjects, alone or "a pin, drop or note")
    return subjects


def stream(
    results: Generator[list[Item | PnlgError] | PnlgError, None, None],
) -> Generator[Item | PnlgError, None, None]:
    """A batch's results, one at a time."""
    with closing(results):
        for result in _without_absences(results):
            if isinstance(result, UsageError):
                raise result
            yield from [result] if isinstance(result, PnlgError) else result


def _without_absences(results: Iterable[Item | PnlgError]) -> Iterator[Item | PnlgError]:
    """That a game lacks what the request names is an error only if they all do."""
    first, absent, present = None, 0, False
    for result in results:
        if isinstance(result, AbsentError):
            first, absent = first or result, absent + 1
        else:
            present = present or not isinstance(result, PnlgError)
            yield result
    if first and not present:
        yield first if absent == 1 else InputError(f"none of the {absent} games will do; in {first}")


@functools.lru_cache(KEPT)
@long_lived()
def writer_of(key: DomainKey) -> "Writer":
    from perspective_nlg.writer import Writer  # Slow to import, and a batch's parent process never plans.

    return Writer(loaded(key))
