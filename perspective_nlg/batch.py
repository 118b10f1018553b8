"""Does one piece of work for each of a stream of subjects, on several cores, in order."""

import gc
import itertools
import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from perspective_nlg.errors import InputError, PnlgError, UsageError
from perspective_nlg.subjects import Subject

Item = TypeVar("Item", bound=Subject)
Result = TypeVar("Result")

#: So few subjects are done sooner than a pool starts.
HANDFUL = 8
#: How many subjects are read ahead for each worker. This bounds the memory.
AHEAD = 4
#: An executor does not tell its size, which has nothing to do with the cores here. It is taken to be this.
WORKERS = 64


class CrashError(InputError):
    """The work on one subject failed in a way that is a fault in this package, or its worker died."""


@dataclass(frozen=True, slots=True)
class Done(Generic[Result]):
    """Stands among the subjects for one whose result is known."""

    result: Result


def run(
    work: Callable[[Item], Result],
    subjects: Iterable[Item | Done[Result] | PnlgError],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Generator[Result | PnlgError, None, None]:
    """The result of `work`, or its error, for each subject. An error among the subjects passes through.

    `jobs` is the number of processes, by default one a core. With an `executor`, which is left open, it
    is the number of workers to keep busy, by default WORKERS. Closing the generator cancels what has not
    started.
    """
    if jobs is not None and jobs < 1:
        raise UsageError(f"jobs must be at least 1, not {jobs}")
    jobs, rest = jobs or (WORKERS if executor else cores()), iter(subjects)
    first = list(itertools.islice(rest, HANDFUL + 1)) if jobs > 1 and not executor else []
    everyone = itertools.chain(first, rest)
    if not executor and len(first) <= HANDFUL:
        yield from (_attempt(work, subject) for subject in everyone)
        return
    pipeline = _Pipeline(work, jobs, executor)
    try:
        for subject in everyone:
            pipeline.put(subject)
            if len(pipeline) >= jobs * AHEAD:
                yield pipeline.take()
        while pipeline:
            yield pipeline.take()
    finally:
        pipeline.close()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _attempt(work: Callable[[Item], Result], subject: Item | Done[Result] | PnlgError) -> Result | PnlgError:
    if isinstance(subject, PnlgError):
        return subject
    if isinstance(subject, Done):
        return subject.result
    try:
        return work(subject)
    except PnlgError as error:
        return error
    except Exception as error:
        return _crash(subject, error)


def _crash(subject: Subject, error: Exception, what: str = "internal error") -> CrashError:
    crash = CrashError(f"{what}: {type(error).__name__}: {error}", subject=subject.id)
    crash.add_note("".join(traceback.format_exception(error)))
    return crash


class _Pipeline(Generic[Item, Result]):
    """The subjects in flight, first in, first out."""

    def __init__(self, work: Callable[[Item], Result], jobs: int, executor: Executor | None) -> None:
        self._work, self._borrowed = work, executor
        self._pool, self._solitary = _Pool(min(jobs, cores()) if executor else jobs), _Pool(1)
        self._flying: deque[tuple[Item, Future[Result | PnlgError]] | Done[Result] | PnlgError] = deque()

    def __len__(self) -> int:
        return len(self._flying)

    def put(self, subject: Item | Done[Result] | PnlgError) -> None:
        self._flying.append(
            subject if isinstance(subject, Done | PnlgError) else (subject, self._submit(subject))
        )

    def take(self) -> Result | PnlgError:
        """A dead worker fails all that is in flight. Each is tried again alone, to find the one at fault."""
        oldest = self._flying.popleft()
        if not isinstance(oldest, tuple):
            return _attempt(self._work, oldest)
        subject, future = oldest
        try:
            try:
                return future.result()
            except BrokenExecutor:
                return self._solitary.submit(self._work, subject).result()
        except BrokenExecutor:
            return CrashError("the process that was working on it died", subject=subject.id)
        except Exception as error:
            return _crash(subject, error, "no result came from its worker")

    def close(self) -> None:
        for entry in self._flying:
            if isinstance(entry, tuple):
                entry[1].cancel()
        with _ctrl_c_deferred():  # A pool whose shutdown is cut short by a second Ctrl-C hangs at exit.
            self._pool.close()
            self._solitary.close()

    def _submit(self, subject: Item) -> Future[Result | PnlgError]:
        if self._borrowed:
            try:
                return self._borrowed.submit(_attempt, self._work, subject)
            except BrokenExecutor:
                self._borrowed = None
        return self._pool.submit(self._work, subject)


class _Pool:
    """Local processes, which start when they are first needed, and again after one has died."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._executor: Executor | None = None

    def submit(self, work: Callable[[Item], Result], subject: Item) -> Future[Result | PnlgError]:
        if self._executor:
            with _ctrl_c_deferred(), suppress(BrokenExecutor):
                return self._executor.submit(_attempt, work, subject)
        self.close()
        self._executor = ProcessPoolExecutor(self._size, None, _start_worker, gc.get_threshold())
        return self.submit(work, subject)

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """A process that is started meanwhile inherits this, and so is deaf to Ctrl-C even as it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(*gc_threshold: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*gc_threshold)  # Only a fork inherits it.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
