"""Reads a value as the type that the ontology asks for. What cannot be read raises ValueError."""

import datetime
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

import pyoxigraph as ox

from perspective_nlg.accents import unaccented
from perspective_nlg.knowledge.ontology import Ontology
from perspective_nlg.knowledge.sparql import STANDARD_PREFIXES, XSD

Scalar = str | int | Decimal | bool

MAX_DIGITS = 18

_RANGE = ox.NamedNode(STANDARD_PREFIXES["rdfs"] + "range")
_UNDECODED = re.compile("[\ufffd\ud800-\udfff]")
_PLAIN = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, ])\d{3}(\1\d{3})*(\.\d+)?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}")
_DATE = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)([T ]\d.*|Z|[-+]\d\d:\d\d)?")
_TRUTHS = {
    "yes": True,
    "y": True,
    "true": True,
    "1": True,
    "no": False,
    "n": False,
    "false": False,
    "0": False,
}


def text(value: Scalar) -> str:
    if not isinstance(value, str):
        return str(value).lower()
    if _UNDECODED.search(value):
        raise ValueError(f"{value!r} has a damaged character; save the file as UTF-8")
    return " ".join(unicodedata.normalize("NFC", value).split())


def slug(value: Scalar) -> str:
    """Côte d'Ivoire gives cote-d-ivoire."""
    return "-".join(re.findall(r"[^\W_]+", unaccented(text(value).casefold())))


def number(value: Scalar) -> Decimal:
    """A comma groups thousands or marks decimals, whichever it can be. 1,234 could be either."""
    written = text(value).replace("\N{MINUS SIGN}", "-")
    if "," in written and _EITHER.fullmatch(written):
        raise ValueError(f"{written!r} could have thousands or decimals; write it without the comma")
    digits = re.sub("[, ]", "", written) if _GROUPED.fullmatch(written) else written.replace(",", ".")
    if not _PLAIN.fullmatch(digits):
        raise ValueError(f"{written!r} is not a number")
    if abs(Decimal(digits)) >= 10**MAX_DIGITS:
        raise ValueError(f"{written[:30]!r} has more than {MAX_DIGITS} digits")
    return Decimal(digits)


def whole(value: Scalar) -> int:
    if isinstance(value, str) and _EITHER.fullmatch(value):
        if "." in value:
            raise ValueError(f"{value!r} could have thousands or decimals; write it without the point")
        value = value.replace(",", "")
    if (found := number(value)) != int(found):
        raise ValueError(f"{text(value)!r} is not a whole number")
    return int(found)


def truth(value: Scalar) -> bool:
    if (found := _TRUTHS.get(text(value).lower())) is None:
        raise ValueError(f"{text(value)!r} is not yes, no, true or false")
    return found


def holds(value: Scalar) -> bool:
    """Whether a value passes a condition: any does but no, false and 0."""
    return _TRUTHS.get(text(value).lower(), True)


def day(value: Scalar) -> datetime.date:
    if not (found := _DATE.fullmatch(text(value))):
        raise ValueError(f"{text(value)!r} is not a date written YYYY-MM-DD")
    try:
        return datetime.date(int(found[1]), int(found[3]), int(found[4]))
    except ValueError:
        raise ValueError(f"{text(value)!r} is not a day of the calendar") from None


def _decimal(value: Scalar) -> ox.Literal:
    digits = f"{number(value):f}"
    return ox.Literal(
        re.sub(rf"(\.\d{{{MAX_DIGITS}}})\d+", r"\1", digits), datatype=ox.NamedNode(XSD + "decimal")
    )


def _as_given(value: Scalar) -> ox.Literal:
    if isinstance(value, Decimal):
        return _decimal(value)
    return ox.Literal(
        value if isinstance(value, bool) else text(value) if isinstance(value, str) else whole(value)
    )


Typing = Callable[[Scalar], ox.Literal]

#: The datatypes whose values are checked, by their names in XML Schema.
TYPINGS: dict[str, Typing] = {
    **dict.fromkeys(
        ("integer", "int", "long", "nonNegativeInteger", "positiveInteger"),
        lambda value: ox.Literal(whole(value)),
    ),
    **dict.fromkeys(("decimal", "double", "float"), _decimal),
    "boolean": lambda value: ox.Literal(truth(value)),
    "date": lambda value: ox.Literal(day(value).isoformat(), datatype=ox.NamedNode(XSD + "date")),
}


def range_of(ontology: Ontology, predicate: ox.NamedNode) -> str:
    """The name of a property's datatype in XML Schema, if it declares one."""
    ranges = (quad.object for quad in ontology.store.quads_for_pattern(predicate, _RANGE, None))
    names = (one.value for one in ranges if isinstance(one, ox.NamedNode) and one.value.startswith(XSD))
    return min(names, default="").removeprefix(XSD)


def typing_of(ontology: Ontology, predicate: ox.NamedNode) -> Typing:
    name = "string" if predicate == ontology.predicates["label"] else range_of(ontology, predicate)
    return TYPINGS.get(name, lambda value: ox.Literal(text(value))) if name else _as_given
