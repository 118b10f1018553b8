"""Stories as plain text."""

import textwrap
from collections.abc import Iterable, Iterator

from perspective_nlg.publishing import layout
from perspective_nlg.publishing.layout import printable
from perspective_nlg.publishing.story import Story, Table


def document(stories: Iterable[Story], width: int | None = None) -> Iterator[str]:
    """A paragraph is one line, unless there is a `width` to wrap it to."""
    return spaced(_blocks(stories, width))


def spaced(blocks: Iterable[str]) -> Iterator[str]:
    """The blocks, with a blank line between each and the next."""
    for number, block in enumerate(blocks):
        yield f"\n{block}\n" if number else f"{block}\n"


def wrapped(text: str, width: int | None) -> str:
    line = printable(text)
    return textwrap.fill(line, width, break_on_hyphens=False, break_long_words=False) if width else line


def heading(story: Story, width: int | None) -> str:
    return f"[{printable(layout.label(story))}]\n{wrapped(story.headline, width)}".rstrip()


def aligned(table: Table) -> str:
    rows = [[printable(cell) for cell in row] for row in layout.cells(table)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pads = [str.rjust if figures else str.ljust for figures in layout.figure_columns(table)]
    lines = [
        "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)).rstrip()
        for row in rows
    ]
    return "\n".join([printable(table.title), *lines] if table.title else lines)


def _blocks(stories: Iterable[Story], width: int | None) -> Iterator[str]:
    notices = {}
    for run, tables, notice in layout.by_subject(stories):
        for story in run:
            yield heading(story, width)
            yield from (wrapped(paragraph, width) for paragraph in layout.dated_paragraphs(story))
        yield from map(aligned, tables)
        notices[notice] = True
    yield from (wrapped(notice, width) for notice in layout.distinct(notices))
