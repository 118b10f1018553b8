"""Writes a story to a file of its own."""

import re
import time
from contextlib import suppress
from os import PathLike
from pathlib import Path
from urllib.parse import quote

from perspective_nlg.drafts import DRAFTS, whole
from perspective_nlg.errors import PnlgError
from perspective_nlg.publishing.formats import format_named, render
from perspective_nlg.publishing.story import Story

#: A draft that nobody has touched for so many seconds was left by a run that was killed.
ABANDONED = 3600


class OutputError(PnlgError):
    """A file or folder cannot be written."""


def save(story: Story, folder: str | Path, format: str = "text", *, box: bool = False) -> Path:
    """Write GAME-PERSPECTIVE.SUFFIX in `folder`."""
    return write(folder, name_of(story, format), render(story, format, box=box))


def name_of(story: Story, format: str) -> str:
    return f"{story.game}-{story.perspective}{format_named(format).suffix}"


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def write(folder: str | Path, name: str, content: str | bytes) -> Path:
    path = make_folder(folder) / _safe(name)
    try:
        with whole(path) as file:
            file.write(encoded(content) if isinstance(content, str) else content)
    except OSError as error:
        raise OutputError(f"{path}: cannot be written: {error.strerror}") from None
    return path


def prepare(folder: str | PathLike[str]) -> Path:
    """Makes the folder, and clears it of abandoned drafts. A recent one may be another run's."""
    for draft in make_folder(Path(folder)).glob(DRAFTS):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED:
                draft.unlink()
    return Path(folder)


def make_folder(folder: str | Path) -> Path:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{folder}: cannot be made a folder: {error.strerror}") from None
    return Path(folder)


def _safe(name: str) -> str:
    """Percent-encoded, so that no id can leave the folder, hide the file or pass for an option."""
    quoted = quote(name, safe="", errors="replace")
    return re.sub(r"^[-.~]", lambda first: f"%{ord(first[0]):02X}", quoted)
