"""Real stories. docs/evaluation.md gives the command that proves 200 plays of each kind."""

import os
import random
import re
from collections import Counter

import pytest

from perspective_nlg import Request
from perspective_nlg.baseball.reading import read_scorecards
from perspective_nlg.knowledge.base import members
from perspective_nlg.planning.candidates import Candidate
from perspective_nlg.publishing.reasons import Reason
from tests.explaining.proofs import Case, prove_at_random
from tests.stories.telling import sample, tell, writer

PLAYS = int(os.environ.get("PNLG_WHY_NOT_PLAYS", 4))


def test_the_reasons_for_the_bundled_games_untold_plays_are_true():
    proved = Counter()
    for request, keys in (
        (Request("home"), ("3", "hudso001:2", "ortid001:4", "rente001:5")),
        (Request("neutral", "short"), ("varij001:4", "varij001:6")),
    ):
        case = Case(sample(), request, proved)
        for play in case.untold:
            if set(keys) & {play.get("id"), *members(play.get("key"))}:
                case.prove(play)
    reasons = {Reason.NO_MATCH, Reason.OVER_BUDGET, Reason.OUTRANKED, Reason.NOT_WORTH}
    assert {*reasons, "pinned", "pattern run as SPARQL", "test waived"} <= set(proved)


def test_the_reasons_for_the_unused_angles_are_true():
    case = Case(sample(), Request("home"))
    for operator in random.Random(0).sample(writer().domain.rhetoric.goals["angle"], 12):
        for miss in case.explainer.why_not(operator.name).misses:
            case.prove_miss(
                miss, lambda one, sought=operator: type(one) is Candidate and one.operator.name == sought.name
            )
    assert case.proved["pattern run as SPARQL"] and case.proved["test seen to fail"]


def test_a_player_is_told_if_the_text_names_him_and_else_a_trial_does():
    case, seen = Case(sample(), Request("home")), set()
    for player in sample().home.players:
        answer = case.explainer.why_not(player.id)
        name = re.compile(rf"\b{player.last}\b")
        assert bool(name.search(answer.story.text)) == (answer.reason is Reason.TOLD)
        assert not answer.trial or name.search(answer.trial.story.text)
        seen.add((answer.reason is Reason.TOLD, bool(answer.trial)))
    assert len(seen) == 3


def test_a_pin_under_a_tight_budget_costs_no_more_than_it_must():
    """A last resort costs 6 and a few words. A search misled by the pin's bonus would lose far more."""
    plain, pinned = (
        tell(sample(), perspective="home", length="short", pin=pin)["home"] for pin in ((), ("3",))
    )
    assert 6 < plain.plan.utility - pinned.plan.utility % 10_000 < 12


@pytest.fixture(scope="module")
def season(corpus):
    return [card.game for card in read_scorecards([corpus / "retrosheet/2016eve.zip"])]


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("plays", "among"), [("any", lambda play: True), ("scoring", lambda play: play.get("runs"))]
)
def test_the_reasons_for_random_untold_plays_are_true(season, plays, among):
    proved = prove_at_random(season, PLAYS, 0, among)
    print(plays, dict(proved))
    assert sum(proved[reason] for reason in Reason) == PLAYS
