"""An article, whatever it came in, and the viewpoint from which a reader may ask for it."""

import datetime
import re
from dataclasses import dataclass

#: A Chinese character.
HAN = re.compile("[\u3400-\u9fff]")


@dataclass(frozen=True, slots=True)
class Article:
    """`story` is the event that the input says it reports. `source` and `line` say where it was read."""

    id: str
    text: str
    title: str = ""
    date: datetime.datetime | None = None
    publisher: str = ""
    country: str = ""
    lang: str = "en"
    story: str = ""
    source: str = ""
    line: int = 0

    @property
    def day(self) -> str:
        return self.date.date().isoformat() if self.date else ""


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """`topic` holds keywords, `polarity` runs from -1 to 1, and `place` is a country."""

    entity: str = ""
    topic: str = ""
    polarity: float | None = None
    place: str = ""
