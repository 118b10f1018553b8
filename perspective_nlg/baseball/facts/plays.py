"""Innings, half-innings, plays and pitches."""

from collections import Counter
from collections.abc import Sequence

from perspective_nlg.baseball.facts.naming import Names, position
from perspective_nlg.baseball.game import Base, Mark, Outcome, Play, Running, Side
from perspective_nlg.baseball.scorecard import HalfInning, Movement, Scorecard, ScoredPlay, Situation
from perspective_nlg.baseball.win_probability import Chance
from perspective_nlg.knowledge.turtle import Document, Term, iri

_OUTCOMES = {
    Outcome.SINGLE: "Single",
    Outcome.DOUBLE: "Double",
    Outcome.TRIPLE: "Triple",
    Outcome.HOME_RUN: "HomeRun",
    Outcome.WALK: "Walk",
    Outcome.INTENTIONAL_WALK: "IntentionalWalk",
    Outcome.HIT_BY_PITCH: "HitByPitch",
    Outcome.INTERFERENCE: "Interference",
    Outcome.STRIKEOUT: "Strikeout",
    Outcome.OUT: "BattedOut",
    Outcome.FORCE_OUT: "ForceOut",
    Outcome.FIELDERS_CHOICE: "FieldersChoice",
    Outcome.ERROR: "ReachedOnError",
}
_RUNNING = {
    Running.STOLEN_BASE: "StolenBase",
    Running.CAUGHT_STEALING: "CaughtStealing",
    Running.PICKOFF: "Pickoff",
    Running.WILD_PITCH: "WildPitch",
    Running.PASSED_BALL: "PassedBall",
    Running.BALK: "Balk",
}
#: The class that a mark gives, and the outcome that it must go with, if any.
_MARKS = {
    Mark.BUNT: ("Bunt", None),
    Mark.SACRIFICE_FLY: ("SacrificeFly", None),
    Mark.SACRIFICE_BUNT: ("SacrificeBunt", None),
    Mark.GROUND_RULE: ("GroundRuleDouble", Outcome.DOUBLE),
    Mark.INSIDE_THE_PARK: ("InsideTheParkHomeRun", Outcome.HOME_RUN),
}
BASES_OF_HIT = {Outcome.SINGLE: 1, Outcome.DOUBLE: 2, Outcome.TRIPLE: 3, Outcome.HOME_RUN: 4}


def score(situation: Situation, side: Side) -> int:
    return situation.home if side is Side.HOME else situation.away


def lead(situation: Situation, side: Side) -> int:
    return score(situation, side) - score(situation, side.other)


def scorers(play: ScoredPlay) -> list[Movement]:
    """Those whose runs counted, the lead runner first."""
    home = [one for one in play.movements if one.advance.end is Base.HOME and not one.advance.out]
    return sorted(home, key=lambda one: -one.advance.start)[: play.runs]


def retired(play: ScoredPlay) -> bool:
    """Whether the batter was put out without reaching base."""
    out = any(one.advance.start is Base.BATTER and one.advance.out for one in play.movements)
    return out and play.play.outcome in (Outcome.OUT, Outcome.STRIKEOUT)


def describe_plays(out: Document, names: Names, card: Scorecard, chances: Sequence[Chance]) -> list[float]:
    """Returns the win probability that each play added for the team at bat."""
    plays = card.plays
    added = [
        (chance.after - chance.before) * (1 if play.batting is Side.HOME else -1)
        for play, chance in zip(plays, chances, strict=True)
    ]
    numbers = _home_run_numbers(card)
    played_out = card.game.final and not card.game.called and not card.run_rule
    for index, (name, half) in enumerate(zip(names.halves, card.half_innings, strict=True), 1):
        _half(out, names, half, name, index, sum(added[play.index] for play in half.plays))
        for play in half.plays:
            _play(out, names, play, name)
            out.describe(
                names.plays[play.index],
                winProbability=float(chances[play.index].after),
                winProbabilityAdded=float(added[play.index]),
                leverage=float(chances[play.index].leverage),
                leadsOff=(play.play.outcome and play.at_bat == half.plays[0].at_bat and not play.before.outs)
                or None,
                endsGame=(play is plays[-1] and played_out) or None,
                distance=play.play.distance if play.play.outcome is Outcome.HOME_RUN else None,
                homeRunNumber=numbers.get(play.index),
            )
    return added


def _home_run_numbers(card: Scorecard) -> dict[int, int]:
    batters = card.game.season.batters if card.game.season else {}
    later: Counter[str] = Counter()
    numbers = {}
    for play in reversed(card.plays):
        form = batters.get(play.play.batter)
        if play.play.outcome is Outcome.HOME_RUN and form and form.home_runs:
            numbers[play.index] = form.home_runs - later[play.play.batter]
            later[play.play.batter] += 1
    return numbers


def _half(out: Document, names: Names, half: HalfInning, name: Term, index: int, added: float) -> None:
    inning, side = iri(names.game, "inning", half.inning), half.batting
    out.describe(inning, "Inning", pn_index=half.inning, inningNumber=half.inning, game=names.game)
    out.describe(
        name,
        "HalfInning",
        pn_index=index,
        rdfs_label=f"{half.half} {half.inning}",
        game=names.game,
        inning=inning,
        inningNumber=half.inning,
        topOrBottom=half.half,
        team=names.teams[side],
        opponent=names.teams[side.other],
        runs=half.runs,
        hits=half.hits,
        leftOnBase=half.left_on_base,
        extraBaseHits=sum(BASES_OF_HIT.get(play.play.outcome or Outcome.OUT, 0) > 1 for play in half.plays),
        winProbabilityAdded=float(added),
        play=[names.plays[play.index] for play in half.plays],
        chargedPitcher=[names.person(one.runner.pitcher) for play in half.plays for one in scorers(play)],
    )
    if half.plays:
        first, last = half.plays[0], half.plays[-1]
        out.describe(
            name,
            firstPlay=names.plays[first.index],
            lastPlay=names.plays[last.index],
            leadBefore=lead(first.before, side),
            leadAfter=lead(last.after, side),
            scoreFor=score(last.after, side),
            scoreAgainst=score(last.after, side.other),
            automaticRunner=[
                names.person(one.player) for one in first.before.bases if one and one.reached is None
            ],
        )


def _classes(scored: ScoredPlay) -> list[str]:
    play, outs = scored.play, scored.after.outs - scored.before.outs
    classes = [_RUNNING.get(kind, "RunningPlay") for kind in play.running]
    if play.outcome:
        classes.append(_OUTCOMES[play.outcome])
        classes += [
            kind
            for mark, (kind, needs) in _MARKS.items()
            if mark in play.marks and needs in (None, play.outcome)
        ]
        classes += ["PinchHitAppearance"] * scored.pinch_hit
    classes += ["DoublePlay"] * (outs == 2 and Mark.DOUBLE_PLAY in play.marks)
    classes += ["TriplePlay"] * (outs == 3 and Mark.TRIPLE_PLAY in play.marks)
    return classes or ["Play"]


def _occupied(situation: Situation) -> str:
    return "".join(str(base) if runner else "-" for base, runner in enumerate(situation.bases, 1))


def _label(play: Play, batter: str, kind: str) -> str:
    what = f"{batter}: {kind}" if play.outcome else f"{kind} with {batter} at bat"
    return f"{play.half} {play.inning}, {what}"


def _play(out: Document, names: Names, scored: ScoredPlay, half: Term) -> None:
    play, before, after, side = scored.play, scored.before, scored.after, scored.batting
    name, outcome, classes = names.plays[scored.index], play.outcome, _classes(scored)
    kind = str(outcome or (play.running or (Running.OTHER,))[0])
    batter, number = names.players[play.batter], scored.index + 1
    first, second, third = (names.person(runner.player) if runner else None for runner in before.bases)
    bases = BASES_OF_HIT.get(outcome, 0) if outcome else 0
    out.describe(
        name,
        *classes,
        pn_index=number,
        pn_id=str(number),
        pn_source=names.source,
        pn_line=play.line or None,
        pn_key=[
            f"#{number}",
            *(f"{key}:{play.inning}" for key in (batter.id, batter.last) if outcome and key),
        ],
        rdfs_label=_label(play, batter.name or "a batter", kind.replace("_", " ")),
        game=names.game,
        half=half,
        inningNumber=play.inning,
        atBatNumber=scored.at_bat,
        pitchCount=len(play.pitches) or None,
        homeScore=before.home,
        visitScore=before.away,
        team=names.teams[side],
        opponent=names.teams[side.other],
        pitcher=names.named(scored.pitcher),
        batter=names.person(play.batter),
        onFirst=first,
        onSecond=second,
        onThird=third,
        outs=before.outs,
        outsAfter=after.outs,
        outsAdded=after.outs - before.outs,
        baseHit=bases,
        rbi=scored.rbi,
        runs=scored.runs,
        doublePlay="DoublePlay" in classes,
        runnersStranded=sum(map(bool, after.bases)) if after.outs == 3 else 0,
        homerun=bases == 4,
        strikeOut=outcome is Outcome.STRIKEOUT,
        extraBaseHit=bases > 1,
        walk=outcome in (Outcome.WALK, Outcome.INTENTIONAL_WALK),
        error=bool(play.errors),
        typeOfPlay=kind,
        bases=_occupied(before),
        basesAfter=_occupied(after),
        runnersOn=sum(map(bool, before.bases)),
        leadBefore=lead(before, side),
        leadAfter=lead(after, side),
        scoreFor=score(after, side),
        scoreAgainst=score(after, side.other),
        batterRetired=retired(scored) or None,
        balls=play.balls,
        strikes=play.strikes,
        trajectory=play.trajectory,
        fieldedBy=position(play.fielder),
        setUpBy=[names.plays[one.reached] for one in before.bases if one and one.reached is not None],
    )
    _running(out, names, scored, name)
    if outcome:
        for count, pitch in enumerate(play.pitches, 1):
            out.describe(Term(f"{name[:-1]}/pitch/{count}>"), "Pitch", atBat=name, pn_index=count, call=pitch)


def _running(out: Document, names: Names, scored: ScoredPlay, name: Term) -> None:
    errors, home = scored.play.errors, scorers(scored)
    runners = [one for one in scored.movements if one.advance.start is not Base.BATTER]
    moved = [one for one in runners if one.advance.out or one.advance.start is not one.advance.end]
    if len(moved) == 1 and not moved[0].advance.out and not errors and scored.after.outs < 3:
        out.describe(name, runner=names.person(moved[0].runner.player), toBase=int(moved[0].advance.end))
    if home:
        homered = scored.play.outcome is Outcome.HOME_RUN
        out.describe(
            name,
            scorer=[names.person(one.runner.player) for one in home if one.advance.start or not homered],
            chargedPitcher=[names.person(one.runner.pitcher) for one in home],
            runsOnError=sum(one.advance.on_error for one in home),
            stoleHome=[
                names.person(one.runner.player)
                for one in home
                if one.advance.cause is Running.STOLEN_BASE
                and one.advance.start is Base.THIRD
                and not one.advance.on_error
            ],
        )
    if errors:
        out.describe(name, errors=len(errors))
    if len(errors) == 1:
        out.describe(
            name,
            erringFielder=names.named(scored.erring[0]),
            erringPosition=position(errors[0].position),
            throwingError=errors[0].throwing or None,
        )
