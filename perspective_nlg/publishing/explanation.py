"""Explanations as a tree for the terminal and as JSON Lines, and all their formats by name."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from perspective_nlg.errors import UsageError
from perspective_nlg.publishing import explanation_page, jsonl, layout, outline, provenance
from perspective_nlg.publishing.formats import with_tables
from perspective_nlg.publishing.layout import printable
from perspective_nlg.publishing.outline import Item
from perspective_nlg.publishing.reasons import Explained, Explanation, Grounds, WhyNot
from perspective_nlg.publishing.story import Step, Story
from perspective_nlg.publishing.text import heading, spaced, wrapped

WIDTH = 100
_NARROWEST = 30


def explain(story: Story) -> str:
    """The plan behind each sentence of a story: the part of an explanation that a `Story` itself holds."""
    blocks = _sentences(story, replace(story.plan, utility=0), [Grounds()] * len(story.sentences), None)
    return "".join(spaced([heading(story, None), *blocks, *layout.distinct([story.notice])]))


def tree(explained: Iterable[Explained], width: int | None = None) -> Iterator[str]:
    """With no `width`, the trees are set in `WIDTH` columns, and a story's sentence stays on one line."""
    return spaced(_blocks(explained, width))


def records(explained: Iterable[Explained]) -> Iterator[str]:
    return (jsonl.line(_answer(one) if isinstance(one, WhyNot) else _explanation(one)) for one in explained)


FORMATS: dict[str, Callable[[Iterable[Explained]], Iterator[str]]] = {
    "text": tree,
    "json": records,
    "html": explanation_page.document,
    "turtle": provenance.document,
}


def render_explanation(explained: Explained | Iterable[Explained], format: str = "text") -> str:
    """One document that holds the explanations, or the answers of `why_not`."""
    if format not in FORMATS:
        raise UsageError(f"an explanation's format is one of {', '.join(FORMATS)}, not {format!r}")
    return "".join(FORMATS[format]([explained] if isinstance(explained, Explained) else explained))


def _record(story: Story) -> dict[str, object]:
    return jsonl.record(with_tables(story, box=False))


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: dict(value) if name in ("bindings", "values") else value for name, value in pairs}


def _explanation(explanation: Explanation) -> dict[str, object]:
    story, plan = explanation.story, explanation.plan
    figures = {
        name: getattr(explanation, name)
        for name in ("utility", "words", "budget", "price", "optimal", "missed")
    }
    grounds = [asdict(one) for one in explanation.grounds]
    return _record(story) | figures | {"plan": asdict(plan, dict_factory=_fields), "grounds": grounds}


def _answer(answer: WhyNot) -> dict[str, object]:
    story, fields = answer.story, asdict(answer, dict_factory=_fields)
    del fields["story"]
    if answer.trial:
        fields["trial"]["story"] = _record(answer.trial.story)
    return _record(story) | {"why_not": fields | {"answer": outline.verdict(answer)}}


def _blocks(explained: Iterable[Explained], width: int | None) -> Iterator[str]:
    notices = {}
    for one in explained:
        yield heading(one.story, width)
        if isinstance(one, WhyNot):
            yield f"{wrapped(outline.question(one), width)}\n{wrapped(outline.verdict(one), width)}"
            yield from ("\n".join(_lines(item, "", "", width or WIDTH)) for item in outline.answer_items(one))
        else:
            yield wrapped(outline.summary(one), width or WIDTH)
            yield from _sentences(one.story, one.plan, one.grounds, width)
        notices[one.story.notice] = True
    yield from (wrapped(notice, width) for notice in layout.distinct(notices))


def _sentences(story: Story, plan: Step, grounds: Sequence[Grounds], width: int | None) -> Iterator[str]:
    for index, sentence in enumerate(story.sentences):
        number = f"{index + 1}. "
        margin = " " * len(number)
        items = outline.sentence_items(plan, index, grounds[index])
        below = (line for item in items for line in _lines(item, margin, margin, width or WIDTH))
        text = _hung(sentence.text, number, margin, width) if width else [number + printable(sentence.text)]
        yield "\n".join([*text, "", *below])


def _lines(item: Item, branch: str, indent: str, width: int) -> Iterator[str]:
    """The place is set flush right, on the item's last line if there is room."""
    margin = indent + ("│ " if item.items else "  ")
    *lines, last = _hung(item.text, branch, margin, width)
    place = printable(item.place)
    yield from lines
    if len(last) + len(place) + 2 <= width:
        yield (last + place.rjust(width - len(last))).rstrip()
    else:
        yield last
        for line in _hung(place, "", "", width - len(margin)) if place else ():
            yield margin + line.rjust(width - len(margin))
    for note in item.notes:
        yield from _hung(note, margin, margin + "  ", width)
    for number, below in enumerate(item.items, 1):
        joint, trunk = ("└ ", "  ") if number == len(item.items) else ("├ ", "│ ")
        yield from _lines(below, indent + joint, indent + trunk, width)


def _hung(text: str, first: str, rest: str, width: int) -> list[str]:
    room = max(width, len(rest) + _NARROWEST)
    return textwrap.wrap(
        printable(text), room, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    ) or [first]
