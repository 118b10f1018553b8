"""What is written as HDDL, unified-planning reads back, and the engine solves to the same plan."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unified_planning.io import PDDLReader

from perspective_nlg.api.exports import export_hddl
from perspective_nlg.api.recaps import recap
from perspective_nlg.baseball.game_json import SAMPLE
from perspective_nlg.planning.candidates import Directions
from perspective_nlg.planning.engine import registered_engine
from perspective_nlg.planning.hddl import HddlWriter
from perspective_nlg.planning.operators import Rhetoric
from perspective_nlg.planning.planner import Planner
from perspective_nlg.planning.validation import InvalidPlanError, validate
from perspective_nlg.request import Request
from tests import toy
from tests.planning.test_optimality import brute_force, random_library, source

pytestmark = pytest.mark.filterwarnings("ignore:.parseString. deprecated")

OPERATORS = """
message name(?x) "Who it is." words 4 tells ?x
operator top for story()
  "Everyone is named."
  utility 0
  nucleus praise(?ann)
  satellite optional elaboration: each ?guest in ?fair.guest: praise(?guest)
operator praise for praise(?x)
  utility 3
  nucleus inform name(?x)
"""


def written(operators=OPERATORS, words=8, price=0.5, directions=None, remarks=(), **variables):
    rhetoric = Rhetoric(toy.declarations(operators))
    candidates = toy.candidates(rhetoric, directions, **variables)
    with Planner(rhetoric).pose(candidates, toy.STORY, words, price) as posed:
        writer = HddlWriter(posed, "toy")
        return writer.domain(), writer.problem("fair", remarks)


def solved(domain, problem):
    """The utility, by the validator, and the messages."""
    read = PDDLReader().parse_problem_string(domain, problem)
    result = registered_engine().solve(read)
    if not result.plan:
        return None, []
    assert validate(read, result.plan) == int(result.metrics["utility"])
    names = [one.action.name for one in result.plan.action_plan.actions]
    return int(result.metrics["utility"]), [name[4:] for name in names if name.startswith("say_")]


def assert_read_back_as_told(path, perspective, length, **which):
    (story,) = recap(path, perspective=perspective, length=length, **which)
    domain, problem = (one.text for one in export_hddl(path, Request(perspective, length), **which))
    utility, messages = solved(domain, problem)
    assert f"a utility of {utility}," in problem
    assert messages == list(leaves(story.plan))


def leaves(step):
    if step.sentence is not None:
        yield step.name
    for child in step.steps:
        yield from leaves(child)


def test_the_bundled_game_is_read_back_and_solved_to_the_plan_that_was_told():
    assert_read_back_as_told(SAMPLE, "away", "short")


@pytest.mark.corpus
def test_so_is_a_real_game(corpus):
    assert_read_back_as_told(corpus / "retrosheet/postseason.zip", "home", "flash", game="BOS200410170")


@settings(max_examples=8)
@given(st.integers(0, 10**6).map(random_library))
def test_random_operators_are_read_back_and_solved_to_the_optimum(library):
    assert solved(*written(source(library), 10, 0.3))[0] == brute_force(library, 10, 30)


def test_the_budget_the_price_and_pins_are_part_of_the_problem():
    assert solved(*written()) == (200, ["name", "name"])
    assert solved(*written(words=7)) == (100, ["name"])
    assert solved(*written(price=1)) == (-100, ["name"])
    assert solved(*written(directions=Directions(pinned={toy.node("cy")})))[0] == 1_000_200


@pytest.mark.parametrize("zero", ["utility", "worth_top", "pinned_name"])
def test_a_zero_is_spelt_out_since_a_function_with_no_value_is_undefined(zero):
    domain, problem = written()
    with pytest.raises(InvalidPlanError, match=f"{zero}.*has no value"):
        solved(domain, re.sub(rf"\(= \({zero}\b.* 0\)", "", problem))


def test_comments_say_what_objects_operators_and_messages_are():
    domain, problem = written()
    assert re.search(r"o\d+-ann-ash +- thing ; Ann Ash <https://toy.example/#ann>", problem)
    assert re.search(r"o\d+-list +- thing ; a list that starts with Bob Banks", problem)
    assert "; Everyone is named.\n  ; toy:3\n  (:method use_top" in domain
    assert "; Who it is.\n  ; toy:2\n  (:action say_name\n    :parameters (?x - thing)" in domain


@pytest.mark.parametrize(
    "label", ["and", "utility", "Núñez", "大谷", "a)\n(b\r; c\x1b\u2028d", "", None, 1.5]
)
def test_any_value_gives_a_legal_name_and_stays_in_its_comment(label):
    texts = written(ann=label, words=4, remarks=[str(label)])
    assert solved(*texts) == (100, ["name"])
    assert texts[1].replace("\n", "").isprintable()
    assert re.sub(";.*", "", texts[1]).isascii()


def test_variables_that_differ_only_in_case_or_accent_stay_apart():
    operators = """
message pair(?oneX, ?onex, ?fact, ?né, ?nè) words 1 tells ?onex
operator top for story()
  nucleus inform pair(1, 2, 3, 4, 5)
  nucleus inform pair(1, 3, 3, 4, 5)
"""
    assert solved(*written(operators)) == (-100, ["pair", "pair"])


def test_the_files_do_not_depend_on_the_stories_before():
    *_, domain, problem = export_hddl(SAMPLE, Request("all", "flash"))
    last = domain.name.split("-")[1]
    assert list(export_hddl(SAMPLE, Request(last, "flash"))) == [domain, problem]
