"""A command's output, errors, progress and exit status."""

import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TypeVar

import click

from perspective_nlg.errors import PnlgError, UsageError
from perspective_nlg.publishing.layout import printable

Item = TypeVar("Item")

_WIDEST = 100


class Status(IntEnum):
    OK = 0
    FAILED = 1
    INTERRUPTED = 130
    CLOSED = 141


class Console:
    """`width` is what to wrap prose to: nothing, unless the output is a terminal."""

    def __init__(self) -> None:
        self.status = Status.OK
        self.width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None
        self._progress = ""

    def write(self, pieces: Iterable[str]) -> None:
        for piece in pieces:
            if self.width:
                self.show_progress("")
            sys.stdout.write(piece)
            sys.stdout.flush()

    def say(self, message: str) -> None:
        self.show_progress("")
        click.echo(_safe(message), err=True)

    def wrote(self, count: int, noun: str, place: object) -> None:
        self.say(f"Wrote {count:,} {noun}{'s' * (count != 1)} in {place}.")

    def fail(self, error: PnlgError) -> None:
        self.status = Status.FAILED
        self.say(f"Error: {error}")

    def counted(self, items: Iterable[Item], noun: str) -> Iterator[Item]:
        show = self.meter()
        for count, item in enumerate(items, 1):
            yield item
            show(count, f"{noun}: {count:,}")

    def meter(self) -> Callable[[int, str], None]:
        """Given a count and a text, it shows the text and the count's rate since now."""
        start = time.perf_counter()
        return lambda count, text: self.show_progress(
            f"{text} ({count / (time.perf_counter() - start):,.1f} a second)"
        )

    def until_interrupted(self, items: Iterable[Item]) -> Iterator[Item]:
        """Ctrl-C ends the items early, so that a document is still closed and its notice printed."""
        try:
            yield from items
        except KeyboardInterrupt:
            self.status = Status.INTERRUPTED

    def show_progress(self, text: str) -> None:
        if text != self._progress and sys.stderr.isatty():
            click.echo(f"\r{' ' * len(self._progress)}\r{text}", err=True, nl=False)
            self._progress = text


@contextmanager
def reporting() -> Iterator[Console]:
    """Runs a command's body, turns what it raises into a message, and exits."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    console = Console()
    try:
        yield console
    except UsageError as error:
        raise click.UsageError(_safe(str(error)), click.get_current_context()) from None
    except PnlgError as error:
        console.fail(error)
    except KeyboardInterrupt:
        console.status = Status.INTERRUPTED
    except BrokenPipeError:
        console.status = Status.CLOSED
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it again at exit.
    except OSError as error:
        console.fail(PnlgError(error))
    finally:
        console.show_progress("")
    if console.status is Status.INTERRUPTED:
        console.say("Interrupted.")
    sys.exit(console.status.value)


def _safe(message: str) -> str:
    return "\n".join(map(printable, message.split("\n")))
