import pytest

from perspective_nlg.errors import LibraryError
from tests import toy


def value(text, definitions=""):
    defined = {one.name: one for one in toy.declarations(f"define it = {text}\n{definitions}")}
    return toy.scope(defined).call("it", [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3 - -4 / 2", 9),
        ("1 / 0", None),
        ("?cy.age + 1", None),
        ("?cy.age < 1 or ?cy.age >= 1", None),
        ("?cy.age = nothing and not known(?cy.age)", True),
        ("?cy.age or 7", 7),
        ("false then 1 else true then 2 else 3", 2),
        ("?fair.guest.surname", ("Ash", "Banks", "Cole")),
        ("?ann.^winner.label", "the sprint"),
        ("?ann is Person and ?bob is not Woman and ?cy.age is not Person", True),
        ("?ann among ?fair.guest and not ?mile among ?fair.guest", True),
        ("sum(?fair.guest.age) + count(?fair.guest) + count(nothing)", 45),
        ("distinct(min(?fair.guest.age, 20), max(?cy.age), 12, last(1, 2), first(nothing, 3))", (12, 2, 3)),
        ("distinct(abs(-2), floor(-0.5), round(1.26, 1))", (2, -1, 1.3)),
        ("[?g in ?fair.guest where ?g.age > 20 giving ?g.surname]", "Ash"),
        ("[?g in ?fair.guest best 2 by -?g.age giving ?g.surname]", ("Banks", "Cole")),
        ("[?g in ?fair.guest best 2 by 0 giving ?g.surname]", ("Ash", "Banks")),
        ("[?g in ?fair.guest best -1 by ?g.age]", None),
        ("[?g in ?fair.guest in order of ?g.age giving ?g.surname]", ("Cole", "Banks", "Ash")),
        ("[?g in distinct(?cy, ?ann) in order of ?g giving ?g.surname]", ("Ash", "Cole")),
    ],
)
def test_an_expression_has_its_value(text, expected):
    assert value(text) == expected


def test_a_definition_answers_for_each_argument():
    assert value("twice(?ann) + twice(?bob) + twice(?ann)", "define twice(?x) = 2 * ?x.age") == 144


@pytest.mark.parametrize(
    ("text", "cause", "column"),
    [
        ("?fair.guest.age + 1", "needs one number on each side", 29),
        ("1 + abs(?ann)", "abs cannot take Ann Ash", 17),
        ("it", "it calls itself without end", 13),
    ],
)
def test_an_expression_that_has_no_value_is_an_error_at_its_place(text, cause, column):
    with pytest.raises(LibraryError, match=cause) as caught:
        value(text)
    assert caught.value.place.column == column


def test_an_answer_is_shared_only_between_scopes_that_agree_on_what_it_reads():
    text = "define age = ?who.age\ndefine older(?by) = age + ?by\ndefine heard = said(older(1))\n"
    scope = toy.scope({one.name: one for one in toy.declarations(text)})
    ann, bob = (scope.varied({"who": toy.node(name)}, {"said": str}) for name in ("ann", "bob"))
    assert [one.call("older", [1]) for one in (ann, bob, ann)] == [31, 13, 31]
    again = ann.varied({"unread": 1}, {"said": float})
    assert (again.call("older", [1]), again.steps) == (31, 0)
    assert (ann.call("heard", []), again.call("heard", [])) == ("31", 31.0)
