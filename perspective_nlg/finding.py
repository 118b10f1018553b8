"""Finds what a user names in a knowledge base."""

from perspective_nlg.accents import unaccented
from perspective_nlg.errors import AbsentError, InputError, suggestion
from perspective_nlg.knowledge.base import KnowledgeBase, Node, members

ALL = "all"


def plain(text: str) -> str:
    return " ".join(unaccented(text.casefold()).split())


def _keys(node: Node) -> list[str]:
    return [plain(key) for name in ("id", "label", "key") for key in members(node.get(name))]


class Finder:
    """Finds what a user names, by any id, label or key that it has."""

    def __init__(self, base: KnowledgeBase, subject: str) -> None:
        self._base, self._subject = base, subject

    def one(self, kind: str, key: str) -> Node:
        if found := self.find(kind, key):
            return found
        hint = suggestion(plain(key), self.keys(kind))
        raise AbsentError(f"no {kind.lower()} is known as {key!r}{hint}", subject=self._subject)

    def find(self, kind: str, key: str) -> Node | None:
        found = [node for node in self.all(kind) if plain(key) in _keys(node)]
        if len(found) > 1:
            choices = "; ".join(f"{node.get('id')} ({node!r})" for node in found)
            raise InputError(f"{key!r} could mean any of: {choices}", subject=self._subject)
        return found[0] if found else None

    def keys(self, kind: str) -> list[str]:
        return [key for node in self.all(kind) for key in _keys(node)]

    def all(self, kind: str) -> list[Node]:
        return [row["one"] for row in self._base.select(f"{{ ?one a pn:{kind} }}")]

    def perspectives(self, root: Node, asked: str) -> list[Node]:
        offered = members(root.get("perspective"))
        found = [
            one
            for one in offered
            if plain(asked)
            in (ALL, *_keys(one), *(key for side in members(one.get("favours")) for key in _keys(side)))
        ]
        if not found:
            sides = [side.get("id") or repr(side) for one in offered for side in members(one.get("favours"))]
            names = ", ".join(dict.fromkeys([*map(repr, offered), *sides]))
            raise AbsentError(
                f"there is no perspective {asked!r} (there are: {names})", subject=self._subject
            )
        return found
