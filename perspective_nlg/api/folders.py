"""An archive's stories as files in a folder, by a batch that can resume."""

import functools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

import perspective_nlg
from perspective_nlg import batch
from perspective_nlg.api.domains import BASEBALL, DomainKey, Libraries
from perspective_nlg.api.inputs import OnError, Source, StrPath, Which, successes
from perspective_nlg.api.recaps import Article, assignment, attempts
from perspective_nlg.api.running import stream
from perspective_nlg.api.stores import Stored
from perspective_nlg.errors import PnlgError, UsageError
from perspective_nlg.publishing import files
from perspective_nlg.publishing.formats import format_named, render
from perspective_nlg.publishing.journal import Journal, digest
from perspective_nlg.request import Request
from perspective_nlg.subjects import Digested, Subject


@dataclass(frozen=True, slots=True)
class Saved:
    """How many files a batch has written, and how many games it has skipped as already done."""

    files: int = 0
    skipped: int = 0


@dataclass(frozen=True, slots=True)
class _Rendered:
    """A subject's files, by name. It has no `origin` if a story is missing, and so is never skipped."""

    contents: dict[str, bytes]
    origin: str | None = None
    skipped: bool = False


_Outcomes = list[_Rendered | PnlgError]


def save_recaps(
    source: Source | Stored,
    folder: StrPath,
    request: Request | None = None,
    *,
    format: str = "text",
    box: bool = False,
    resume: bool = False,
    article: Article | None = None,
    domain: str = BASEBALL,
    library: Libraries = (),
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
    progress: Callable[[Saved], object] | None = None,
    **which: Unpack[Which],
) -> Saved:
    """Write each story of `recap_batch` as `save` would. `progress` is given the counts after each game.

    With `resume`, a game is skipped if the folder has its files, as made from the same data, options,
    library and program.
    """
    if folder == "":
        raise UsageError("the folder's name is empty")
    format_named(format)
    key = DomainKey.of(domain, library)
    request, subjects = assignment(key, source, request or Request(), article, which)
    home = files.prepare(folder)
    journal, saved = Journal(home), Saved()
    settings = digest(_program(), ascii((key, request, format, box)))
    due = _due(subjects, settings, journal if resume else None)
    work = functools.partial(_render, key, request, format, box)
    with closing(stream(batch.run(work, due, jobs=jobs, executor=executor))) as outcomes:
        for one in successes(outcomes, on_error):
            written = dict(successes(_write(home, one), on_error))
            if one.origin and len(written) == len(one.contents):
                journal.add(one.origin, written)
            saved = Saved(saved.files + len(written), saved.skipped + one.skipped)
            if progress:
                progress(saved)
    return saved


def _due(
    subjects: Iterable[Subject | PnlgError], settings: str, journal: Journal | None
) -> Iterator[Digested | batch.Done[_Outcomes] | PnlgError]:
    """A game that comes again is not skipped while an earlier version may yet overwrite its files."""
    begun: set[str] = set()
    for subject in subjects:
        if isinstance(subject, PnlgError):
            yield subject
            continue
        origin = _origin(settings, subject)
        if journal and origin and subject.id not in begun and journal.holds(origin):
            yield batch.Done([_Rendered({}, skipped=True)])
            continue
        if journal:
            begun.add(subject.id)
        yield Digested(subject, origin)


def _origin(settings: str, subject: Subject) -> str | None:
    """A subject that is not plain data, such as one that holds a Path, cannot be told to be unchanged."""
    try:
        return digest(settings, subject)
    except (TypeError, ValueError, OverflowError):
        return None


@functools.cache
def _program() -> str:
    return digest([file.read_bytes() for file in sorted(Path(perspective_nlg.__file__).parent.rglob("*.py"))])


def _render(key: DomainKey, request: Request, format: str, box: bool, due: Digested) -> _Outcomes:
    """In the worker, since text is far quicker to send back than a story with its plan."""
    errors: list[PnlgError] = []
    contents = {
        files.name_of(story, format): files.encoded(render(story, format, box=box))
        for story in successes(attempts(key, request, due.subject), errors.append)
    }
    return [_Rendered(contents, None if errors else due.digest), *errors]


def _write(folder: Path, rendered: _Rendered) -> Iterator[tuple[str, bytes] | PnlgError]:
    for name, content in rendered.contents.items():
        try:
            yield files.write(folder, name, content).name, content
        except files.OutputError as error:
            yield error
