"""Reads articles, each with its game and its side: text files named for them, or JSON Lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import msgspec

from perspective_nlg.baseball.game import Side
from perspective_nlg.baseball.scorecard import Scorecard
from perspective_nlg.errors import InputError
from perspective_nlg.sources import Document, require_shallow, require_utf8

EXCERPT = "excerpt"
_GAP = "[...]"


class Writer(StrEnum):
    NEUTRAL = "neutral"
    WINNER = "winner"
    LOSER = "loser"


class _Row(msgspec.Struct):
    game: str
    text: str
    side: str = Writer.NEUTRAL.value
    extent: str = ""


@dataclass(frozen=True, slots=True)
class Article:
    """`side` is neutral, home, away or a team's code. An `excerpt` may leave out plays that were told."""

    game: str
    side: str
    text: str
    excerpt: bool = False
    source: str = ""
    line: int | None = None

    def favours(self, card: Scorecard) -> Side | None:
        sides: dict[str, Side | None] = {Writer.NEUTRAL: None}
        sides |= {name: side for side in Side for name in (side.value, card.box(side).team)}
        for name, side in sides.items():
            if name.casefold() == self.side.casefold():
                return side
        raise self.fault(f"the side is {self.side!r}, not one of {', '.join(sides)}")

    def writer(self, card: Scorecard) -> Writer:
        side = self.favours(card)
        if not side or card.home.runs == card.away.runs:
            return Writer.NEUTRAL
        return Writer.WINNER if card.box(side).runs > card.box(side.other).runs else Writer.LOSER

    def fault(self, cause: str) -> InputError:
        return InputError(cause, self.source, self.line, self.game)


def read_articles(path: Path) -> Iterator[Article | InputError]:
    """A file, or the .txt and .jsonl files in a folder and below it."""
    found = (one for one in sorted(path.rglob("[!.]*")) if one.suffix.lower() in (".txt", ".jsonl"))
    for file in found if path.is_dir() else [path]:
        try:
            text = Document(str(file), file).read()
            require_utf8(text, str(file))
        except InputError as error:
            yield error
        else:
            yield from _rows(text, file) if file.suffix.lower() == ".jsonl" else [_named(text, file)]


def _named(text: str, file: Path) -> Article | InputError:
    match file.stem.split("."):
        case [game, side]:
            return _article(_Row(game, text, side), file)
        case [game, side, extent] if extent.lower() == EXCERPT:
            return _article(_Row(game, text, side, extent), file)
    return InputError("name an article for its game and side, as in BOS200507020.home.txt", str(file))


def _rows(text: str, file: Path) -> Iterator[Article | InputError]:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                require_shallow(line, str(file), number)
                yield _article(msgspec.json.decode(line, type=_Row), file, number)
        except InputError as error:
            yield error
        except msgspec.DecodeError as error:
            yield InputError(f"expected an object with game, side and text: {error}", str(file), number)


def _article(row: _Row, file: Path, line: int | None = None) -> Article:
    excerpt = row.extent.strip().lower() == EXCERPT or _GAP in row.text
    return Article(row.game.strip().upper(), row.side.strip(), row.text, excerpt, str(file), line)
