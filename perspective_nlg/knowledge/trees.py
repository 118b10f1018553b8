"""The parse trees of a library's declarations. They are cached, since parsing is most of loading."""

import functools
from collections.abc import Sequence
from typing import Any

import lark
import msgspec
from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput

from perspective_nlg.cache import Cached
from perspective_nlg.paths import BUILTIN

#: Changes with the way that trees are packed.
_FORMAT = "1"


@functools.cache
def _grammar(language: str) -> str:
    folder = BUILTIN / "grammar" / "syntax"
    return "\n".join((folder / f"{name}.lark").read_text("utf-8") for name in (language, "expression"))


@functools.cache
def parser(language: str) -> Lark:
    return Lark(_grammar(language), parser="lalr", maybe_placeholders=True)


def trees(texts: Sequence[str], language: str) -> list[Tree[Token] | None]:
    """Each text's tree. It is None for all of them if any is at fault."""
    cached = Cached("syntax", (_FORMAT, lark.__version__, _grammar(language), *texts))
    try:
        if data := cached.read():
            return [_unpacked(one) for one in msgspec.msgpack.decode(data)]
        parsed = [parser(language).parse(text) for text in texts]
        cached.write(msgspec.msgpack.encode([_packed(one) for one in parsed]))
    except (UnexpectedInput, RecursionError):
        return [None] * len(texts)
    return [*parsed]


def _packed(node: Any) -> Any:
    if type(node) is Tree:
        return str(node.data), [_packed(child) for child in node.children]
    if node is None:
        return None
    places = node.start_pos, node.line, node.column, node.end_line, node.end_column, node.end_pos
    return node.type, node.value, *places


def _unpacked(node: Any) -> Any:
    if node is None:
        return None
    return Tree(node[0], [_unpacked(child) for child in node[1]]) if len(node) == 2 else Token(*node)
