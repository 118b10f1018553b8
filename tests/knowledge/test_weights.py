"""Learned weights at run time."""

import math
import re

import pytest
from click.testing import CliRunner

from perspective_nlg.baseball.game_json import SAMPLE
from perspective_nlg.baseball.subjects import GameSubject
from perspective_nlg.checking import BrokenLibraryError, load_domain
from perspective_nlg.cli import main
from perspective_nlg.knowledge.base import KnowledgeBase
from perspective_nlg.knowledge.expressions import Scope
from tests.games import game

WRITERS = 'writers = ["neutral", "winner"]\n'
FEATURES = "[features]\nany-play = [-2, -2]\nhome-run = [4, 1]\n"


def domain_with(folder, weights):
    (folder / "domain/baseball").mkdir(parents=True)
    (folder / "domain/baseball/selection.toml").write_text(weights)
    return load_domain("baseball", [folder])


def test_a_runner_is_likelier_the_likelier_the_play_that_drove_him_in(tmp_path):
    domain = domain_with(tmp_path, WRITERS + FEATURES + "[ties]\ndriven-in = [3, 3]\n")
    facts = GameSubject(game(t1="W HR.1-H")).facts()
    base = KnowledgeBase(domain.reasoner, facts.turtle)
    root = base.node(facts.iri)
    walk, homer, *_ = (row["play"] for row in base.select("{ ?play a bb:Play }"))
    for side, odds in ((None, 2), (root.get("winner"), -1)):
        scope, told = Scope({"game": root, "side": side}, domain.definitions), 1 / (1 + math.exp(-odds))
        assert scope.call("likelihood", [homer]) == round(told, 3)
        assert scope.call("likelihood", [walk]) == round(1 / (1 + math.exp(2 - 3 * told)), 3)
    assert domain.selector.reasons(homer, scope) == [("a home run", 1), ("any play", -2)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("home-rum = [1, 1]", r"selection.toml:5.*news-home-rum"),
        ("error = [1]", r"selection.toml:5.*one weight for each of neutral, winner"),
        ("error = [nan, 1]", r"selection.toml:5"),
    ],
)
def test_a_fault_in_the_weights_is_shown_on_its_line(tmp_path, line, cause):
    with pytest.raises(BrokenLibraryError, match=cause):
        domain_with(tmp_path, WRITERS + FEATURES + line)


def test_an_explanation_names_the_features_that_made_a_play_matter():
    shown = CliRunner().invoke(main, ["explain", str(SAMPLE), "--perspective", "neutral"]).output
    assert re.search(r"\d+% likely to be told: [^%]*a\s+home\s+run\s+\(\+\d", shown)
