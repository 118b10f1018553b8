"""What the JSON API takes and gives. Its OpenAPI description is made from these."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field

from perspective_nlg.publishing.story import Table
from perspective_nlg.request import Request

Name = Annotated[str, Field(max_length=200, coerce_numbers_to_str=True)]
#: The description of a body that is a file.
FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


class Options(BaseModel, extra="forbid", frozen=True):
    """The options of `pnlg recap`, but for those that name a file. A play is named by its `key`."""

    perspective: Name = "all"
    length: Name = Field(
        default="standard", description="One of the library's `lengths`, or a number of words"
    )
    seed: int = 0
    focus: Name | None = Field(default=None, description="A player's id or name")
    audience: Name | None = Field(default=None, description="One of the library's `audiences`")
    pin: tuple[Name, ...] = Field(default=(), max_length=30)
    drop: tuple[Name, ...] = Field(default=(), max_length=300)

    def request(self) -> Request:
        return Request(**self.model_dump(include=set(Options.model_fields)))


class ExplanationOptions(Options, frozen=True):
    perspective: Name = "neutral"
    rivals: bool = False


class WhyNotOptions(Options, frozen=True):
    perspective: Name = "neutral"
    thing: Name = Field(description="A play, a player or an operator")


@dataclass(frozen=True, slots=True)
class Failure:
    error: str


@dataclass(frozen=True, slots=True)
class Listed:
    id: str
    date: datetime.date | None
    title: str


@dataclass(frozen=True, slots=True)
class Listing:
    total: int
    games: list[Listed]


@dataclass(frozen=True, slots=True)
class Upload:
    games: list[Listed]
    errors: list[str]


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Play:
    """`win_probability` is the home side's, after the play."""

    key: str
    iri: str
    label: str
    inning: int
    half: str
    runs: int
    win_probability: float


@dataclass(frozen=True, slots=True)
class Game(Listed):
    iri: str
    notice: str
    tables: tuple[Table, ...]
    home: str
    away: str
    people: list[Person]
    plays: list[Play]


@dataclass(frozen=True, slots=True)
class Recaps:
    """Each story is as `pnlg recap --format json` gives it, with the `keys` of each sentence's plays."""

    stories: list[dict[str, Any]]
    errors: list[str]


@dataclass(frozen=True, slots=True)
class Library:
    """`version` changes when a file of the library is saved. `lengths` has the shortest first."""

    version: str
    errors: list[str]
    lengths: list[str]
    audiences: tuple[str, ...]
    default_length: str = str(Request().length)


@dataclass(frozen=True, slots=True)
class NamedQuery:
    name: str
    description: str
    text: str
