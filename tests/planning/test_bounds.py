"""A library that is huge or explosive ends, with a plan or with a message that names the place."""

import pytest

from perspective_nlg.errors import LibraryError, NoStoryError
from perspective_nlg.knowledge import expressions
from perspective_nlg.planning import candidates
from tests import toy

NAME = "message name(?x) words 4 tells ?x\n"
TOP = f"{NAME}operator top for story()\n"
TEN = f"distinct({', '.join(map(str, range(10)))})"


def halving(depth):
    return f"""{TOP}  nucleus split({depth})
operator halves for split(?n)
  if ?n > 0
  nucleus optional split(?n - 1)
  nucleus optional split(?n - 1)
operator leaf for split(?n)
  if ?n = 0
  with ?x in {TEN}
  utility 1 + ?x
  nucleus inform name(?x)
"""


def test_the_best_of_a_thousand_rival_operators_is_chosen():
    rivals = (
        f"operator n{n} for story()\n  utility {n * 7 % 1000}\n  nucleus inform name({n})\n"
        for n in range(1000)
    )
    assert toy.told(toy.plan(NAME + "".join(rivals))) == ["name(857)"]


def test_a_search_too_wide_to_be_exact_gives_the_best_plan_that_it_found():
    found = toy.plan(halving(7), words=12)
    assert not found.optimal
    assert sorted(toy.told(found)) == ["name(7)", "name(8)", "name(9)"]


def test_a_search_too_large_to_start_is_refused():
    with pytest.raises(NoStoryError, match="more than 300,000 tasks"):
        toy.plan(halving(30))


def test_a_pattern_whose_triples_multiply_is_refused(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_SOLUTIONS", 500)
    triples = " . ".join(f"?s{n} ?p{n} ?o{n}" for n in range(8))
    with pytest.raises(LibraryError, match=r"toy:3:8: this pattern matches in more than 500 ways"):
        toy.plan(f"{TOP}  when {{ {triples} }}")


@pytest.mark.parametrize(
    "lines",
    [
        "".join(f"  with ?v{n} in {TEN}\n" for n in range(12)),
        "".join(f"  when {{ ?v{n} a pn:Person }}\n" for n in range(30)),
        "  utility count(?fair" + ".guest.^guest" * 30 + ")",
        "  utility f(1, 50)\ndefine f(?n, ?d) = ?d = 0 then 1 else f(2 * ?n, ?d - 1) + f(2 * ?n + 1, ?d - 1)",
    ],
    ids=["selections", "patterns", "a path", "a definition"],
)
def test_conditions_that_multiply_are_stopped(lines, monkeypatch):
    monkeypatch.setattr(expressions, "MAX_STEPS", 5000)
    with pytest.raises(LibraryError, match=r"toy:\d+:\d+: the story takes more than 5,000 steps"):
        toy.plan(TOP + lines)
