"""A <team> element: who is who, and who is in the lineup now."""

import re

from msgspec.structs import replace

from perspective_nlg.baseball.game import Person, Position, Side, Slot, Substitution, Team
from perspective_nlg.baseball.names import split_name
from perspective_nlg.baseball.playtext.names import proper, read_name
from perspective_nlg.baseball.statcrew.elements import Element
from perspective_nlg.errors import InputError

MAX_CHANGES = 500
_FIELD = ("P", "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH", "PH", "PR")
POSITIONS = (
    dict(zip(_FIELD, Position, strict=True))
    | {str(position.value): position for position in Position}
    | dict.fromkeys(("DP", "EH", "EP"), Position.DESIGNATED_HITTER)
)


def side_of(element: Element) -> Side:
    if element.code("vh") not in ("V", "H"):
        raise element.unclear("vh")
    return Side.HOME if element.code("vh") == "H" else Side.AWAY


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _position(element: Element) -> Position | None:
    """Of "p/dh" or "flex/rf", the place in the field."""
    named = [POSITIONS[part] for part in element.code("pos").split("/") if part in POSITIONS]
    if element.code("pos") in ("", "FLEX"):
        return None
    if not named:
        raise element.unclear("pos")
    return min(named, key=lambda position: position is Position.DESIGNATED_HITTER)


def _person(key: str, player: Element) -> Person:
    """A name with a word in lower case, as in "Hoorn, Ada van", was typed with care and keeps its case."""
    name = (player.text("name") or player.text("shortname")).replace("\u2019", "'")
    if not name.islower() and any(word.islower() for word in name.split()):
        last, _, first = name.partition(",")
        return split_name(key, f"{first} {last}")
    try:
        read = read_name(name, proper(player.text("shortname").partition(",")[0]))
    except InputError as error:
        raise player.fault(error.cause) from None
    return Person(key, read.last, read.first, read.suffix)


class Squad:
    """Plays name a player by `shortname` or by `name`. A spot past the last batter's does not bat."""

    def __init__(self, element: Element, batters: int) -> None:
        self.element, self.side, self._batters = element, side_of(element), batters
        self.name = element.text("name")
        if not self.name:
            raise element.fault("a <team> has no name")
        self.id = element.text("id") or self.name
        self._known: dict[str, list[Element]] = {}
        for player in element.all("player"):
            for key in {_key(player.text("shortname")), _key(player.text("name"))} - {""}:
                self._known.setdefault(key, []).append(player)
        self._people: dict[str, Person] = {}
        self._starters = tuple(
            Slot(self.who(starter), self._order(starter), _position(starter))
            for starter in element.all("starters", "starter")
        )
        self._slots = list(self._starters)
        self._last_up = 0

    def who(self, element: Element, attribute: str = "name") -> str:
        """The id of the player whom an attribute names."""
        name = element.text(attribute)
        found = self._known.get(_key(name), [])
        found = [player for player in found if player.text("gp") != "0"] or found
        if len(found) != 1:
            problem = "fits more than one player" if found else "is not among the players"
            raise element.fault(f'"{name[:60]}" {problem} of {self.name}')
        return self.identify(found[0])

    def identify(self, player: Element) -> str:
        key = f"{self.side}-{_key(player.text('shortname') or player.text('name'))}"
        if key not in self._people:
            self._people[key] = _person(key, player)
        return key

    def team(self) -> Team:
        return Team(self.id, self.name, "", tuple(self._people.values()), self._starters)

    def substitute(self, sub: Element) -> Substitution | None:
        """None where a player leaves and no one enters, as the FLEX may."""
        if not _key(sub.text("who")):
            return None
        player, order = self.who(sub, "who"), self._order(sub)
        if sub.text("pos"):
            position = _position(sub)
        else:
            leaving = self.who(sub, "for")
            held = [slot.position for slot in self._slots if slot.player == leaving]
            if not held:
                raise sub.unclear("for")
            position = held[-1]
        change = self._enter(Slot(player, order, position), sub)
        courtesy = position is Position.PINCH_RUNNER and not order
        return replace(change, runs_for=self.who(sub, "for")) if courtesy else change

    def pitching(self, play: Element) -> Substitution | None:
        """The change that a play shows by naming a new pitcher."""
        if not play.text("pitcher"):
            return None
        player = self.who(play, "pitcher")
        if [slot.player for slot in self._slots if slot.position is Position.PITCHER][-1:] == [player]:
            return None
        return self._enter(Slot(player, self._place(player), Position.PITCHER), play)

    def bats(self, player: str) -> None:
        self._last_up = self._place(player)

    def due_up(self) -> str:
        return self._lineup().get(self._last_up % self._batters + 1, "")

    def _lineup(self) -> dict[int, str]:
        return {slot.order: slot.player for slot in self._slots if slot.order}

    def _place(self, player: str) -> int:
        return next((order for order, held in self._lineup().items() if held == player), 0)

    def _order(self, element: Element) -> int:
        spot = element.count("spot")
        return spot if spot <= self._batters else 0

    def _enter(self, slot: Slot, element: Element) -> Substitution:
        if len(self._slots) >= MAX_CHANGES:
            raise element.fault(f"{self.name} is over the limit of {MAX_CHANGES} lineup changes")
        self._slots.append(slot)
        return Substitution(self.side, slot, element.line)


def squads(root: Element) -> dict[Side, Squad]:
    teams = root.all("team")
    if sorted(map(side_of, teams)) != sorted(Side):
        raise root.fault("a game needs one visiting <team> and one home <team>")
    rules = root.child("venue").child("rules")
    sizes = re.fullmatch(r"([1-9][0-9]?)(?:, ?([1-9][0-9]?))?", rules.text("batters") or "9")
    if not sizes:
        raise rules.unclear("batters")
    batters = {Side.AWAY: int(sizes[1]), Side.HOME: int(sizes[2] or sizes[1])}
    return {side_of(team): Squad(team, batters[side_of(team)]) for team in teams}
