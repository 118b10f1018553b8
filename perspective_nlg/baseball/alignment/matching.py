"""Weighs each candidate alone, and then beside its rivals and the sentences around it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from perspective_nlg.baseball.alignment.at_bats import AtBat, at_bats
from perspective_nlg.baseball.alignment.clauses import read
from perspective_nlg.baseball.alignment.evidence import Candidate, Footing, candidates
from perspective_nlg.baseball.alignment.lexicon import Weights, lexicon
from perspective_nlg.baseball.scorecard import Scorecard, ScoredPlay
from perspective_nlg.subjects import NO_OVERLAYS, Overlays

#: The chance at which an at-bat counts as told.
_TOLD = 0.3
#: A candidate that is less likely than this alone is dropped, unless it was just told.
_HOPELESS = 0.0005
#: One that is less likely than this is no evidence for another.
_FAINT = 0.05
#: For how many sentences a story may go on about a play without naming it.
_MEMORY = 6

#: Evidence that a sentence is about the course of one play.
_GOING_ON = frozenset(
    ("contact fits", "fielder named", "runner moves", "scorer runs", "sign of review", "sign of flight")
)


@dataclass(frozen=True, slots=True)
class Link:
    candidate: Candidate
    chance: float


def propose(
    sentences: Sequence[str], card: Scorecard, library: Overlays = NO_OVERLAYS
) -> list[list[Candidate]]:
    game = at_bats(card)
    proposed: list[list[Candidate]] = []
    for claims in read(sentences, card.game, lexicon(library)):
        earlier = (one for sentence in proposed[-_MEMORY:] for one in sentence)
        lately = {one.at_bat.number for one in earlier if one.footing is Footing.PLAY}
        proposed.append(list(candidates(claims, game, lately)))
    return proposed


def weigh(proposed: Sequence[Sequence[Candidate]], alone: Weights, in_context: Weights) -> list[list[Link]]:
    """Sentences are settled in order, so each sees the verdicts before it and a first guess at the next."""
    guesses = [[_link(one, alone) for one in sentence] for sentence in proposed]
    settled: list[list[Link]] = []
    told: set[int] = set()
    recent: list[AtBat] = []
    for guessed, following in zip(guesses, [*guesses[1:], []], strict=False):
        links = [link for link in guessed if link.chance > _HOPELESS or link.candidate.at_bat in recent]
        scene = _Scene(links, following, recent, bool(settled and _told(settled[-1])), told)
        settled.append([_link(scene.around(link), in_context or alone) for link in links])
        recent = _told(settled[-1]) or recent
        told |= {one.number for one in recent}
    return settled


def plays_told(links: Sequence[Link]) -> tuple[ScoredPlay, ...]:
    return tuple(one.last for one in _told(links))


def _told(links: Sequence[Link]) -> list[AtBat]:
    """The likeliest candidates, each with an anchor that likelier ones have not used up."""
    chosen: list[Candidate] = []
    used: Counter[tuple[int, str]] = Counter()
    for link in sorted(links, key=lambda link: -link.chance):
        one = link.candidate
        if link.chance >= _TOLD and any(used[anchor] < one.room for anchor in one.anchors):
            chosen.append(one)
            used.update(one.anchors if one.room == 1 else [min(one.anchors, key=used.__getitem__)])
    return [one.at_bat for one in sorted(chosen, key=lambda one: (one.place, one.at_bat.number))]


def _link(candidate: Candidate, weights: Weights) -> Link:
    footing = candidate.footing
    odds = sum(
        weights[name][footing] * amount for name, amount in candidate.evidence.items() if name in weights
    )
    return Link(candidate, (1 + math.tanh(odds / 2)) / 2)


class _Scene:
    """`recent` is what was last told, `adjacent` if in the sentence before; `told` is all told so far."""

    def __init__(
        self,
        links: Sequence[Link],
        following: Sequence[Link],
        recent: list[AtBat],
        adjacent: bool,
        told: set[int],
    ) -> None:
        self._links, self._following = links, following
        self._recent, self._adjacent, self._told = recent, adjacent, told
        self._rivals: dict[tuple[int, str], list[Link]] = defaultdict(list)
        for link in links:
            for anchor in link.candidate.anchors:
                self._rivals[anchor].append(link)
        self._support = {link.candidate.at_bat.number: dict(self._context(link)) for link in links}

    def around(self, link: Link) -> Candidate:
        one = link.candidate
        context = self._support[one.at_bat.number]
        contests = [[rival for rival in self._rivals[anchor] if rival is not link] for anchor in one.anchors]
        rivals = min(contests, key=lambda rivals: sum(rival.chance for rival in rivals))
        rivals = sorted(rivals, key=lambda rival: -rival.chance)[one.room - 1 :]
        against = sum(rival.chance for rival in rivals)
        contest = {"share": link.chance / (link.chance + against)}
        contest["rivals"] = min(against, 1.0)
        contest["likeliest"] = float(all(rival.chance < link.chance for rival in rivals))
        if one.room == 1:
            contest |= _best([self._support[rival.candidate.at_bat.number] for rival in rivals], context)
        return replace(one, evidence=one.evidence | context | contest)

    def _context(self, link: Link) -> Iterator[tuple[str, float]]:
        one, at_bat = link.candidate, link.candidate.at_bat
        anchors = set(one.anchors)
        others = [other for other in self._links if other.chance > _FAINT]
        others = [other for other in others if anchors.isdisjoint(other.candidate.anchors)]
        batter = at_bat.last.play.batter
        same_batter = [o.chance for o in others if o.candidate.at_bat.last.play.batter == batter]
        yield "batter told otherwise", max(same_batter, default=0.0)
        mates = [other for other in others if other.candidate.at_bat.half == at_bat.half]
        yield "half-inning of this sentence", max((other.chance for other in mates), default=0.0)
        beside = [other.chance for other in mates if abs(other.candidate.at_bat.number - at_bat.number) == 1]
        yield "beside one of this sentence", max(beside, default=0.0)
        named = [other.chance for other in others if other.candidate.footing is Footing.PLAY]
        yield "another play told", max(named, default=0.0)
        ahead = [
            other.chance
            for other in self._following
            if other.candidate.at_bat.half == at_bat.half and other.candidate.at_bat.number >= at_bat.number
        ]
        yield "half-inning of the next sentence", max(ahead, default=0.0)
        if at_bat.number in self._told:
            yield "told before", 1.0
        if self._recent:
            if any(last.half == at_bat.half for last in self._recent):
                yield "same half-inning", 1.0
            step = at_bat.number - max(last.number for last in self._recent)
            if at_bat in self._recent:
                yield "just told" if self._adjacent else "last told", 1.0
                if step == 0:
                    yield "latest told", 1.0
                if "sign of anaphor" in one.evidence:
                    yield "referred back to", 1.0
                if not _GOING_ON.isdisjoint(one.evidence):
                    yield "goes on", 1.0 - max((other.chance for other in others), default=0.0)
                if any(name.endswith("differs") for name in one.evidence):
                    yield "last told differs", 1.0
            elif any(last.half == at_bat.half for last in self._recent):
                yield "follows the last told" if 0 < step <= 3 else "half-inning last told", 1.0
            elif step > 0:
                yield "later than the last told", 1.0


def _best(rivals: Sequence[Mapping[str, float]], own: Mapping[str, float]) -> dict[str, float]:
    """How much more the context says for the best-placed rival."""
    best: dict[str, float] = {}
    for rival in rivals:
        for name, amount in rival.items():
            if (more := amount - own.get(name, 0.0)) > best.get(f"rival: {name}", 0.0):
                best[f"rival: {name}"] = more
    return best
