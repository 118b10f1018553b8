"""The tables of a mapping file, as they are written. docs/authoring/domains.md explains each key."""

import msgspec

from perspective_nlg.mapping.steps import Constant

Several = Constant | list[Constant]


class _Table(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Chosen(_Table, frozen=True, kw_only=True):
    """Which records a table of the mapping applies to."""

    each: str = ""
    when: str | list[str] = msgspec.field(default=[], name="if")
    unless: str | list[str] = []


class Subject(Chosen, frozen=True, kw_only=True):
    kind: str = msgspec.field(name="class")
    id: str
    fields: list[str] = []
    group: bool = False
    date: str = ""
    teams: str | list[str] = []
    required: list[str] = []
    properties: dict[str, Several] = {}


class Join(Chosen, frozen=True, kw_only=True):
    key: str | list[str]
    to: str | list[str] = []
    fields: list[str] = []
    optional: bool = False


class Repeated(Chosen, frozen=True, kw_only=True):
    repeat: list[dict[str, str | int]] = []
    order: str | list[str] = []


class Part(Repeated, frozen=True, kw_only=True):
    kind: str = msgspec.field(name="class")
    id: str = ""
    link: str = ""
    required: list[str] = []
    properties: dict[str, Several] = {}


class Perspective(Repeated, frozen=True, kw_only=True):
    name: str
    favours: str = ""
    key: Several = []


class Figures(Repeated, frozen=True, kw_only=True):
    title: str
    columns: dict[str, str]
    summary: bool = False


class Declared(_Table, frozen=True, kw_only=True):
    subject: Subject
    notice: str = ""
    join: dict[str, Join] = {}
    part: list[Part] = []
    perspective: list[Perspective] = []
    table: list[Figures] = []
    lookup: dict[str, dict[str, Constant | dict[str, Constant]]] = {}
