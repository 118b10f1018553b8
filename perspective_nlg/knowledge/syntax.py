"""Reading a library file with lark, one declaration at a time, so that one error does not hide the next."""

import functools
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from lark import Token, Tree
from lark.exceptions import UnexpectedInput, UnexpectedToken

from perspective_nlg.errors import LibraryError, Place, UnreadError, nearest
from perspective_nlg.knowledge.files import LibraryFile
from perspective_nlg.knowledge.trees import parser, trees

_DECLARATION = re.compile(r"^[^\s#}].*(?:\n(?![^\s#}]).*)*", re.MULTILINE)
_DESCRIPTIONS = {
    "NAME": "a name",
    "VARIABLE": "a ?variable",
    "NUMBER": "a number",
    "STRING": 'a "string"',
    "CLASS": "a class name",
    "PATTERN": "a { SPARQL pattern }",
    "WORD": "a word",
    "VERB": "a <verb>",
    "_NEWLINE": "the end of the line",
}
_OPERATORS = {
    "PLUS",
    "MINUS",
    "TIMES",
    "DIVIDE",
    "COMPARATOR",
    "PROPERTY",
    "AND",
    "OR",
    "IS",
    "AMONG",
    "THEN",
}

#: The words that begin a declaration in each language, besides `define`.
_HEADINGS = {
    "plan": ("operator", "message", "relation"),
    "frames": ("frame", "refer", "aggregate", "tense", "cue", "elide", "prepose"),
}
#: Habits from other languages. Each counts if it touches the place where parsing stopped.
_HABITS = {
    r"==|<>": "write = or != to compare",
    r"&&|\|\||!(?!=)": "write `and`, `or` and `not`",
    r"'[^']*'|[\u201c\u201d]": 'write a string in straight "double quotes"',
    r"[\xa0\u2000-\u200f\ufeff]": "this is a special space, as web pages have; type a plain one",
    r"//": "a comment starts with #",
    r"\b[a-z]\w*:[A-Za-z]\w*": "outside a { pattern }, a term has no prefix: `?x.name`, `?x is Class`",
    r"\?[A-Z]\w*|\$\w+": "a variable is ? and a lower-case letter: ?name",
    r"\.[A-Z]\w*": "a property starts with a lower-case letter",
    r"(?<![?.\w])[a-z][a-z0-9-]*[_A-Z]\w*": "a name is lower-case-with-hyphens",
    r"\bis (not )?[a-z]\w*": "`is` takes a Class; to compare values, write =",
    r"\b(elif|else if)\b": "write another `if` line; the first that holds is used",
    r"<[^<>=\s][^<>]*$": "close the <verb> with >",
}
_UNINDENT = "a declaration starts in the first column; remove the indentation"
_BRACKETS = {"{": "}", "[": "]", "(": ")"}


class Excerpt:
    """One declaration's text, and where it stands in its file."""

    def __init__(self, file: str, first_line: int, text: str) -> None:
        self.text = text
        self.start = Place(file, first_line, 1)
        self._lines = text.rstrip().split("\n")

    def place(self, line: int | None, column: int | None) -> Place:
        lines = self._lines
        if not line or not column or not 0 < line <= len(lines):
            line, column = len(lines), len(lines[-1]) + 1
        return Place(self.start.file, self.start.line + line - 1, column, lines[line - 1])

    def at(self, token: Token) -> Place:
        return self.place(token.line, token.column)


class Builder:
    """Has a method for each rule of a grammar. It is quicker than lark's Transformer."""

    def __init__(self, excerpt: Excerpt) -> None:
        self.at = excerpt.at

    def transform(self, tree: Tree[Token]) -> Any:
        children = [self.transform(child) if isinstance(child, Tree) else child for child in tree.children]
        return getattr(self, tree.data)(*children)


def read_declarations(
    file: Path,
    name: str,
    language: str,
    builder: Callable[[Excerpt], Builder],
    errors: list[LibraryError],
) -> list[Any]:
    """Each declaration starts in the first column. Those that do not parse are added to `errors`."""
    try:
        text = LibraryFile.read(file).text.expandtabs(2)
    except LibraryError as error:
        errors.append(error)
        return []
    found, faults = _declarations(text, name, language, builder)
    errors += faults
    return list(found)


@functools.lru_cache(256)
def _declarations(
    text: str, name: str, language: str, builder: Callable[[Excerpt], Builder]
) -> tuple[list[Any], list[LibraryError]]:
    """Kept, so that after an edit only that file is parsed again."""
    errors: list[LibraryError] = []
    if stray := re.match(r"(?:[ ]*(?:#.*)?\n)*[ ]+([^\s#].*)", text):
        place = Place(name, 1, 1).within(text, stray.start(1))
        errors.append(UnreadError(_UNINDENT, place, text))
    found = []
    excerpts = [
        Excerpt(name, text.count("\n", 0, match.start()) + 1, match[0].rstrip() + "\n")
        for match in _DECLARATION.finditer(text)
    ]
    for excerpt, tree in zip(excerpts, trees([one.text for one in excerpts], language), strict=True):
        try:
            found.append(builder(excerpt).transform(tree or parser(language).parse(excerpt.text)))
            continue
        except UnexpectedInput as error:
            cause, place = _explain(error, excerpt, language)
        except RecursionError:
            cause, place = "this is nested too deeply; name a part of it", excerpt.place(1, 1)
        except LibraryError as error:
            cause, place = error.cause, error.place
        headings = re.findall(rf"\A[^(:=\n]*|\n +(?:define|{'|'.join(_HEADINGS[language])}) .*", excerpt.text)
        errors.append(UnreadError(cause, place, " ".join(headings)))
    return found, errors


def _explain(error: Any, excerpt: Excerpt, language: str) -> tuple[str, Place]:
    place = excerpt.place(error.line, error.column)
    if not isinstance(error, UnexpectedToken):
        names, rest = error.allowed, error.char
    elif error.token.type == "$END":
        names, rest, place = error.accepts or error.expected, "", excerpt.place(None, None)
    else:
        names, rest = error.accepts or error.expected, error.token
    literals = {t.name: t.pattern.value for t in parser(language).terminals if t.pattern.type == "str"}
    keywords = [word for word in literals.values() if word.isalpha()]
    accepted = [literals[name] for name in names if name in literals]
    word = (re.findall(r"^[?\w-]+", place.text[place.column - 1 :]) or rest.split() or [""])[0]
    seen = f"syntax error: unexpected {repr(word) if word else 'end of the line'}"

    first = (place.text.split() or [""])[0]
    indent = place.text.index(first)
    leading = place.column == indent + 1
    for other, headings in _HEADINGS.items():
        if leading and word in ("define", *headings) and (indent or other != language):
            return _UNINDENT if indent else f"`{word}` belongs in a .{other} file", place
    if place.column == 1 and (word in keywords or not nearest(word, accepted)):
        return f"{seen}; indent it, or start a declaration with {', '.join(sorted(accepted))}", place
    for habit, advice in _HABITS.items():
        for match in re.finditer(habit, place.text):
            if match.start() <= place.column - 1 <= match.end():
                return f"syntax error: {advice}", replace(place, column=match.start() + 1)
    if (opener := _unclosed(excerpt.text)) is not None:
        cause = f"syntax error: this {excerpt.text[opener]} is never closed"
        return f"{cause}; add its {_BRACKETS.get(excerpt.text[opener], 'other end')}", excerpt.start.within(
            excerpt.text, opener
        )
    if (
        first.isalpha()
        and first not in keywords
        and (meant := nearest(first, keywords))
        and first.startswith(meant)
    ):
        return f"syntax error: unexpected {first!r}; did you mean {meant}?", replace(place, column=indent + 1)
    if word not in keywords and (meant := nearest(word, filter(str.isalpha, accepted))):
        return f"{seen}; did you mean {meant}?", place
    if word.isalpha() and "VARIABLE" in names and "NAME" not in names:
        return f"{seen}; did you mean ?{word}?", place
    if names == {"LPAR"}:
        return f"{seen}; parameters come here, or () if there are none", place
    shown = _DESCRIPTIONS | {name: repr(text) for name, text in literals.items()}
    wanted = sorted({shown[name] for name in names - _OPERATORS if name in shown})
    return seen + (f"; expected {', '.join(wanted)}" if wanted else ""), place


def _unclosed(text: str) -> int | None:
    """The offset of a quotation mark or bracket that nothing closes."""
    opened: list[int] = []
    for match in re.finditer(r'"[^"]*"|<[^<>\s]*>|#.*|[]["(){}]', text):
        if match[0] == '"':
            return next(
                (one.start() for one in re.finditer(r'(?m)"[^"\n]*"|("[^"\n]*$)', text) if one[1]), None
            )
        if match[0] in _BRACKETS:
            opened.append(match.start())
        elif match[0] in _BRACKETS.values() and opened:
            if match[0] != _BRACKETS[text[opened[-1]]]:
                break
            opened.pop()
    return opened[-1] if opened else None
