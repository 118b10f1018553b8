"""The manual's pages, with their code blocks, links and anchors as GitHub reads them."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from perspective_nlg.paths import BUILTIN

README = BUILTIN / "README.md"
PAGES = [README, *sorted((BUILTIN / "docs").rglob("*.md"))]
_CAPTION = re.compile(r"(?P<add>Add to )?`(?P<file>\S+\.\w+)`")


@dataclass(frozen=True)
class Block:
    """`kind` is all that follows the opening fence. `file` is from a caption that is only a file's name."""

    line: int
    kind: str
    text: str
    file: str = ""
    appends: bool = False


def name_of(page: Path) -> str:
    return page.relative_to(BUILTIN).as_posix()


@functools.cache
def _tokens(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def blocks(page: Path) -> Iterator[Block]:
    """Fenced or indented, at any depth."""
    tokens = _tokens(page)
    for index, token in enumerate(tokens):
        if token.type in ("fence", "code_block"):
            caption = _CAPTION.fullmatch(tokens[index - 2].content)
            saved = (caption["file"], bool(caption["add"])) if caption else ()
            yield Block(token.map[0] + 1, token.info, token.content, *saved)


def links(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and anchor of each relative link and image."""
    for child in (child for token in _tokens(page) for child in token.children or ()):
        target = child.attrGet("href") or child.attrGet("src")
        if target and "://" not in target:
            file, _, anchor = target.partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


def anchors(page: Path) -> list[str]:
    tokens = _tokens(page)
    headings = (tokens[index + 1].content for index, one in enumerate(tokens) if one.type == "heading_open")
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
