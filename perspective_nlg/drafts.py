"""Writes a file by way of a hidden draft, so that nobody sees half of it."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

#: A glob for the drafts in a folder.
DRAFTS = f".{'[0-9a-f]' * 32}.part"


@contextmanager
def whole(path: Path, *, even_empty: bool = True) -> Iterator[BinaryIO]:
    """A file to write, which appears at `path` whole or not at all."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            yield file
        if even_empty or draft.stat().st_size:
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
