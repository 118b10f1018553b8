"""What a caller asks of a story."""

from dataclasses import dataclass, field

from perspective_nlg.planning.ordering import Order
from perspective_nlg.realization.style import Style


@dataclass(frozen=True, slots=True)
class Note:
    """An editor's own words, printed as they are after the sentence that tells `play`."""

    play: str
    text: str


@dataclass(frozen=True, slots=True)
class Retelling:
    """The only events to tell, each by a `pn:key`, in the order of the article that told them.

    With `same_wording`, a side decides only the order. The request's length is a ceiling only if `limited`.
    """

    events: tuple[str, ...]
    order: Order = Order.PERSPECTIVE
    same_wording: bool = False
    limited: bool = False


@dataclass(frozen=True, slots=True)
class Request:
    """`perspective` is "all", a perspective that the domain declares, or the id or name of a side.

    `length` is one that the domain declares, or a number of words. `focus` names a person. `pin`, `drop` and
    each note name an event, by any `pn:key` that it has. `audience` defaults to the domain's first.
    """

    perspective: str = "all"
    length: str | int = "standard"
    seed: int = 0
    focus: str | None = None
    audience: str | None = None
    style: Style = field(default_factory=Style)
    pin: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    retelling: Retelling | None = None
