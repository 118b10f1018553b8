"""The project's own game format: a `Game` as JSON, under a format name and version."""

import json
import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from perspective_nlg.baseball.entry import Entry
from perspective_nlg.baseball.game import Game
from perspective_nlg.baseball.rosters import Rosters
from perspective_nlg.errors import InputError
from perspective_nlg.paths import BUILTIN
from perspective_nlg.sources import require_shallow

FORMAT = "pnlg-game"
VERSION = 1
SAMPLE = BUILTIN / "domain/baseball/sample/BOS200507020.json"

_DECLARATION = re.compile(rf'"format"\s*:\s*"{FORMAT}"')
_EVENT = re.compile(r'"type"\s*:')
_WIDTH = 200


class _Header(Struct):
    format: str
    version: int


class GameFile(_Header, forbid_unknown_fields=True):
    """One baseball or softball game, play by play. Fields at their default may be left out."""

    game: Game


def recognises(text: str) -> bool:
    """Also under a comment or a code fence, so that the fault is told at its line."""
    return text.lstrip().startswith(("{", "/", "```")) and bool(_DECLARATION.search(text))


def entries(text: str, source: str, rosters: Rosters) -> Iterator[Entry | InputError]:
    try:
        game = from_json(text, source)
    except InputError as error:
        yield error
    else:
        yield Entry(game.id, game.date, (game.away.id, game.home.id), lambda: game, game.stage)


def from_json(text: str, source: str = "") -> Game:
    """Each event is given its line in this text, for the scorekeeper's messages."""
    require_shallow(text, source)
    lines = [number for number, line in enumerate(text.split("\n"), 1) for _ in _EVENT.finditer(line)]
    try:
        version = msgspec.json.decode(text, type=_Header).version
        if version != VERSION:
            raise InputError(
                f"this is version {version} of the game format; version {VERSION} is read", source
            )
        game = msgspec.json.decode(text, type=GameFile).game
    except msgspec.ValidationError as error:
        event = re.search(r"\.events\[(\d+)\]", str(error))
        line = lines[int(event[1])] if event and int(event[1]) < len(lines) else None
        raise InputError(f"not a valid game: {error}", source, line) from None
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = text.rstrip().encode()[: int(byte[1]) if byte else None].count(b"\n") + 1
        raise InputError(f"not valid JSON, or cut short: {error}", source, line) from None
    if len(lines) != len(game.events):
        lines = [0] * len(game.events)
    events = tuple(replace(event, line=line) for event, line in zip(game.events, lines, strict=True))
    return replace(game, events=events, source=source)


def to_json(game: Game) -> str:
    """The text of a game file, one player or event a line."""
    bare = replace(game, events=tuple(replace(event, line=0) for event in game.events), source="")
    return _lay_out(msgspec.to_builtins(GameFile(FORMAT, VERSION, bare)), "") + "\n"


def _lay_out(value: object, indent: str) -> str:
    flat, inner = json.dumps(value, ensure_ascii=False), indent + " "
    if len(flat) > _WIDTH and isinstance(value, dict):
        items = [f"{inner}{json.dumps(key)}: {_lay_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if len(flat) > _WIDTH and isinstance(value, list | tuple):
        return (
            "[\n"
            + ",\n".join(inner + json.dumps(item, ensure_ascii=False) for item in value)
            + f"\n{indent}]"
        )
    return flat
