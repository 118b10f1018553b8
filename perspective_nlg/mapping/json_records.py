"""JSON and JSON Lines as records, each object with its line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from perspective_nlg.errors import InputError
from perspective_nlg.mapping.records import Fields, Record
from perspective_nlg.sources import require_shallow

_START = re.compile(r'\s*(\{|\[\s*[-\d"{\[\]])')
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[{}\[\]\n]')


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str, source: str) -> list[Record | InputError]:
    """The one value of a JSON file, or that of each line of JSON Lines."""
    whole = _parse(text, source, 1)
    if isinstance(whole, Record):
        return [whole]
    lines = {number: line for number, line in enumerate(map(str.strip, text.split("\n")), 1) if line}
    if 2 * sum(line[0] + line[-1] == "{}" for line in lines.values()) < len(lines):
        return [whole]
    found = [_parse(line, source, number) for number, line in lines.items()]
    return [replace(one, position=at) if isinstance(one, Record) else one for at, one in enumerate(found, 1)]


def _parse(text: str, source: str, first: int) -> Record | InputError:
    def fields(pairs: list[tuple[str, object]]) -> Fields:
        made = Fields(pairs)
        made.line = next(lines)
        if len(made) < len(pairs):
            made.fault = f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice"
        return made

    try:
        require_shallow(text, source, first)
        lines = _object_lines(text, first)
        value = json.loads(text, object_pairs_hook=fields, parse_float=Decimal, parse_constant=str)
    except InputError as error:
        return error
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
        return InputError(cause, source, first + error.lineno - 1)
    except (ValueError, ArithmeticError):
        return InputError("a number is too long", source, first)
    return Record(value, source, value.line if isinstance(value, Fields) else first)


def _object_lines(text: str, line: int) -> Iterator[int]:
    """The line on which each object opens, in the order in which they close, as the decoder makes them."""
    opened: list[int] = []
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token in "{[":
            opened.append(line)
        elif token in "}]" and opened:
            start = opened.pop()
            if token == "}":
                yield start
