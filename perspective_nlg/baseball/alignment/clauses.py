"""What a sentence claims: whom it names, the plays and details that it gives, and whose each one is."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from perspective_nlg.baseball.alignment.lexicon import Lexicon, words
from perspective_nlg.baseball.alignment.players import Players, tokens
from perspective_nlg.baseball.game import Game

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
#: How many characters may part a play from the "by" that names its batter.
_REACH = 40
#: A quotation, or the part of one that falls in this sentence.
_QUOTED = re.compile(r"""(?:``|“|(?<!\S)"(?!\s*$))(?:.*?(?:''|”|")|.*)|^(?:(?!``)[^"“])*?(?:''|”|(?<=\S)")""")

#: A word or a pitcher's record in brackets, which would break up a list of names.
_ASIDE = re.compile(r"\( ?(?:\d+ ?- ?\d+|[a-z]{3,}) ?\)")


class Role(StrEnum):
    SUBJECT = "subject"
    AGENT = "agent"
    PRONOUN = "pronoun"
    IMPLIED = "implied"
    RUNNER = "runner"
    BYSTANDER = "bystander"
    TEAM = "team"


@dataclass(frozen=True, slots=True)
class Mention:
    """The names of a list share a `group`, which is where the first of them stands."""

    at: int
    players: frozenset[str]
    role: Role
    group: int


@dataclass(frozen=True, slots=True)
class Cue:
    """`owner` is a group of mentions. `clause` counts from 0 in the sentence.

    An event stands for `count` plays. A detail describes the event that stands at `of`.
    """

    at: int
    fact: str
    owner: int | None
    clause: int
    count: int = 1
    of: int | None = None

    @property
    def kind(self) -> str:
        return self.fact.partition(" ")[0]


@dataclass(frozen=True, slots=True)
class Claims:
    """`inning` is the last that an earlier sentence named."""

    mentions: tuple[Mention, ...]
    events: tuple[Cue, ...]
    details: tuple[Cue, ...]
    signs: tuple[Cue, ...]
    inning: str | None


def read(sentences: Sequence[str], game: Game, known: Lexicon) -> Iterator[Claims]:
    players = Players(game, known)
    clubs = (name for team in (game.away, game.home) for name in (team.city, team.nickname))
    teams = "|".join(re.escape(" ".join(tokens(name)).lower()) for name in clubs if name)
    topic: frozenset[str] = frozenset()
    inning = None
    for sentence in sentences:
        said = tokens(_ASIDE.sub(" ", _QUOTED.sub(" ", sentence)))
        text, named = _simplified(list(players.mended(said)), players, known)
        mentions = [*_mentions(text, named, topic, known), *_teams(text, teams, known)]
        claims = _claims(text, sorted(mentions, key=lambda one: one.at), inning, game.date, known)
        yield claims
        subjects = (one.players for one in claims.mentions if one.role in (Role.SUBJECT, Role.PRONOUN))
        topic = frozenset().union(*subjects) or topic
        inning = next((cue.fact for cue in reversed(claims.details) if cue.kind == "inning"), inning)


def _simplified(
    said: Sequence[str], players: Players, known: Lexicon
) -> tuple[str, dict[int, frozenset[str]]]:
    """The text that the lexicon's patterns see, and whom each @ in it may mean."""
    text, named, place = "", {}, 0
    while place < len(said):
        length, ids = players.at(said, place)
        word = "@" if length else said[place].lower()
        if length:
            named[len(text)] = ids
        text += known.figures.get(word, word) + " "
        place += length or 1
    return text, named


def _mentions(
    text: str, named: dict[int, frozenset[str]], topic: frozenset[str], known: Lexicon
) -> list[Mention]:
    syntax = known.tables.syntax
    titles = f"(?: (?:{syntax.title})){{0,3}} $"
    found: list[Mention] = []
    for at, players in named.items():
        before = text[found[-1].at + 2 if found else 0 : at]
        role, group = Role.SUBJECT, at
        owns = text.startswith("'s", at + 2)
        by = words(syntax.agent, after=titles).search(before)
        if words(syntax.ran).match(text, at + 2):
            role = Role.RUNNER
        elif owns:
            pass
        elif words(syntax.victim, after=titles).search(before) or (
            by and any(known.events.find(before[max(by.start() - _REACH, 0) :]))
        ):
            role = Role.AGENT
        elif words(syntax.bystander, after=titles).search(before):
            role = Role.SUBJECT if words(syntax.relative).match(text, at + 2) else Role.BYSTANDER
        elif found and words(syntax.list, after=titles).match(before):
            acts = any(match.start() == 0 for _, match in known.events.find(text[at + 2 : at + _REACH]))
            closed = words(syntax.list).match(text, at + 2) or before != ", "
            if (found[-1].role is Role.SUBJECT or not acts) and closed:
                role, group = found[-1].role, found[-1].group
        found.append(Mention(at, players, role, group))
    pronoun = words(syntax.pronoun).search(text)
    if pronoun and not any(one.at < pronoun.start() and one.role is not Role.BYSTANDER for one in found):
        found.append(Mention(pronoun.start(), topic, Role.PRONOUN, pronoun.start()))
    elif all(one.role is Role.BYSTANDER for one in found):
        found.append(Mention(-1, topic, Role.IMPLIED, -1))
    return found


def _teams(text: str, names: str, known: Lexicon) -> Iterator[Mention]:
    """A team that opens a clause takes the plays after it from the player named before."""
    syntax = known.tables.syntax
    subject = words(f"(?:{syntax.clause}) (?:the )?(?:{names})(?! 's| @| (?:{syntax.title}) )")
    for match in subject.finditer(text):
        yield Mention(match.start(), frozenset(), Role.TEAM, match.start())


def _distinct(events: Sequence[Cue]) -> Iterator[Cue]:
    """A play that is worded twice ("lined a homer over the wall") counts once."""
    for place, cue in enumerate(events):
        others = [one for one in events if one.owner == cue.owner and one.fact != "contact"]
        repeats = any(
            (one.fact, one.owner, one.clause) == (cue.fact, cue.owner, cue.clause) for one in events[:place]
        )
        if not (others if cue.fact == "contact" else repeats and cue.fact == "home_run"):
            yield cue


def _claims(
    text: str, mentions: list[Mention], inning: str | None, date: datetime.date | None, known: Lexicon
) -> Claims:
    syntax = known.tables.syntax
    breaks = [match.start() for match in words(syntax.clause).finditer(text)]
    owners = [one for one in mentions if one.role is not Role.BYSTANDER]

    def cue(fact: str, match: re.Match[str]) -> Cue:
        at = match.start()
        if "#" in fact:
            numbers = sorted((int(digits[:3]) for digits in re.findall(r"\d+", match[0])), reverse=True)
            fact = fact.replace("#", " ".join(map(str, numbers)))
        earlier = next((one for one in reversed(owners) if one.at <= at), None)
        later = next((one for one in owners if one.at > at), None)
        if later and not any(at < one < later.at for one in breaks):
            verb = earlier and earlier.at == at - 2
            fronted = later.role is Role.AGENT or (text.endswith(" a ", 0, later.at) and not verb)
            dangling = not earlier and words(syntax.participle).match(text)
            earlier = later if (fronted or dangling) and later.at - at < 1.5 * _REACH else earlier
        return Cue(at, fact, earlier.group if earlier else None, sum(one <= at for one in breaks))

    def event(fact: str, match: re.Match[str]) -> Cue:
        lead_in = text[max(match.start() - _REACH, 0) : match.start()]
        counted = words(syntax.count, after=f"(?: (?:{syntax.modifier})){{0,3}} $").search(lead_in)
        figure = re.search(r"(?<!\S)[2-4](?!\S)(?! run| out)", f"{counted[0] if counted else ''} {match[0]}")
        several = words(syntax.several).search(text, match.start(), match.end() + len(" twice"))
        return replace(cue(fact, match), count=1 if not several else int(figure[0]) if figure else 2)

    def detail(fact: str, match: re.Match[str]) -> Cue:
        found = cue(fact, match)
        later = next((one for one in events if one.at >= found.at), None)
        if later and words(syntax.modifier).sub("", text[match.end() : later.at]).strip() == "":
            return replace(found, of=later.at, owner=later.owner)
        earlier = next((one for one in reversed(events) if one.at < found.at), None)
        described = earlier if earlier and earlier.owner == found.owner else later
        if described and (found.owner in (None, described.owner) or described.clause == found.clause):
            return replace(found, of=described.at)
        return found

    signs = [cue(*found) for found in known.signs.find(text)]
    if date:
        other_days = "|".join(day for day in _DAYS if day != _DAYS[date.weekday()])
        other_day = words(other_days, before=syntax.other_day)
        signs += [cue("other_day", match) for match in other_day.finditer(text)]
    past = {one.clause for one in signs if one.fact == "other_day"}
    said = [event(*found) for found in known.events.find(text)]
    events = tuple(_distinct([one for one in said if one.clause not in past]))
    details = tuple(detail(*found) for found in known.details.find(text))
    return Claims(tuple(mentions), events, details, tuple(signs), inning)
