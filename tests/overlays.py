"""Libraries that differ from the built-in one in a single table."""

import re
from pathlib import Path

from perspective_nlg.paths import BUILTIN


def changed(folder: Path, path: str, pattern: str, replacement: str) -> Path:
    """Gives `folder`, with a copy of the built-in file in which the pattern's first match is replaced."""
    text, count = re.subn(pattern, replacement, (BUILTIN / path).read_text("utf-8"), count=1, flags=re.M)
    assert count, f"{path} has no {pattern}"
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_text(text, "utf-8-sig", newline="\r\n")
    return folder
