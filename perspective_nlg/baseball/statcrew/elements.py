"""XML as a tree of elements that know their line, with typed attributes."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

from perspective_nlg.errors import InputError

MAX_DEPTH = 32
MAX_ELEMENTS = 100_000


@dataclass(frozen=True, slots=True)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    line: int = 0
    children: list["Element"] = field(default_factory=list)

    def all(self, *path: str) -> list["Element"]:
        found = [self]
        for tag in path:
            found = [child for parent in found for child in parent.children if child.tag == tag]
        return found

    def child(self, tag: str) -> "Element":
        """The first child of this name, or an empty stand-in."""
        return next(iter(self.all(tag)), Element(tag, line=self.line))

    def text(self, key: str) -> str:
        return " ".join(self.attributes.get(key, "").split())

    def code(self, key: str) -> str:
        return self.text(key).upper()

    def number(self, key: str) -> int | None:
        if not (text := self.text(key)):
            return None
        if not re.fullmatch(r"[0-9]{1,6}|[0-9]{1,3},[0-9]{3}", text):
            raise self.unclear(key)
        return int(text.replace(",", ""))

    def count(self, key: str) -> int:
        """A figure that the format leaves out when it is zero."""
        return self.number(key) or 0

    def fault(self, cause: str) -> InputError:
        return InputError(cause, line=self.line)

    def unclear(self, key: str) -> InputError:
        return self.fault(f'{key}="{self.text(key)[:60]}" in <{self.tag}> is not understood')


def parse(text: str) -> Element:
    """The root element. Entities can only be declared in a DTD, which is refused where it opens."""
    body = text.lstrip()
    skipped = text.count("\n", 0, len(text) - len(body))
    parser = expat.ParserCreate()
    stack, elements = [Element("")], 0

    def refusal(cause: str) -> InputError:
        return InputError(cause, line=parser.CurrentLineNumber + skipped)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        elements += 1
        if len(stack) > MAX_DEPTH:
            raise refusal(f"the XML is nested over the limit of {MAX_DEPTH} levels")
        if elements > MAX_ELEMENTS:
            raise refusal(f"the XML is over the limit of {MAX_ELEMENTS:,} elements")
        element = Element(tag.lower(), attributes, parser.CurrentLineNumber + skipped)
        stack[-1].children.append(element)
        stack.append(element)

    def doctype(*_: object) -> None:
        raise refusal("a DTD, and any entity in it, is not allowed: remove the <!DOCTYPE> declaration")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        cause = f"the XML is damaged or cut short: {expat.ErrorString(error.code)}"
        raise InputError(cause, line=error.lineno + skipped) from None
    return stack[0].children[0]
