"""Writes facts as Turtle, the quickest way into the store."""

import functools
from collections.abc import Iterable, Mapping
from urllib.parse import quote

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})
_SINGLE = (str, int, float)


class Term(str):
    """An IRI in angle brackets, or a prefixed name."""

    __slots__ = ()


Object = Term | str | int | float | bool | None


def iri(base: str, *segments: str | int) -> Term:
    """`base` is an IRI or a term made here. The segments may be any text."""
    return Term(f"<{'/'.join([base.strip('<>'), *(quote(str(segment), safe='') for segment in segments)])}>")


def _object(value: Object) -> str:
    kind = type(value)
    if kind is Term or kind is int:
        return f"{value}"
    if isinstance(value, str):
        return _string(value)
    return ("true" if value else "false") if kind is bool else f"{value:.4f}"


@functools.lru_cache(4096)
def _string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


class Document:
    """Properties are named without the `default` prefix, or with another as `pn_index`."""

    def __init__(self, prefixes: Mapping[str, str], default: str) -> None:
        self._lines = [f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in prefixes.items()]
        self._default = default

    def describe(self, subject: Term, *classes: str, **properties: Object | Iterable[Object]) -> None:
        """A value that is None or an empty string states nothing."""
        default = self._default
        pairs = [f"a {name if ':' in name else f'{default}:{name}'}" for name in classes]
        for name, value in properties.items():
            if value is None or value == "":
                continue
            predicate = name.replace("_", ":") if "_" in name else f"{default}:{name}"
            if type(value) is int or type(value) is Term:
                pairs.append(f"{predicate} {value}")
            elif isinstance(value, _SINGLE):
                pairs.append(f"{predicate} {_object(value)}")
            else:
                pairs += [f"{predicate} {_object(one)}" for one in value if one is not None]
        if pairs:
            self._lines.append(f"{subject} {' ; '.join(pairs)} .")

    def __str__(self) -> str:
        return "\n".join(self._lines)
