"""From frames to text: slots, variants, references, tense, elision, house style and SimpleNLG."""

import pytest

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge import expressions
from perspective_nlg.planning.candidates import Task
from perspective_nlg.realization.discourse import UnsayableError
from perspective_nlg.realization.realizer import Realizer
from perspective_nlg.realization.style import Style
from tests import toy
from tests.realization.english import LEXICON, grammar

NAMES = """
refer Person(?one) as masculine
  if ?role = "pronoun" or ?possessive and ?bound or ?subject and ?alone as pronoun:
  if ?mentions = 0: {?one.label}
  else: {?one.surname}
refer Woman(?one) as feminine
  if ?role = "pronoun" as pronoun:
  else: Ann
refer Day(?day): on {?day.label}
refer Fair(?one) as plural: the judges
"""
MESSAGES = "message m(?x) words 1\nmessage n(?x) words 1\nmessage e(?x) words 1 tells ?x\n"
NAMES = NAMES[NAMES.index("refer Woman") :] + NAMES[: NAMES.index("refer Woman")]


def story(frames, parts="nucleus inform m(?bob)", seed="", style=None, **variables):
    rules = grammar(f"{NAMES}{frames}\n")
    root = toy.plan(f"{MESSAGES}operator top for story()\n  {parts}").root
    scope = toy.scope(rules.definitions, **variables)
    return " ".join(
        one.text for one in Realizer(rules, LEXICON, style or Style()).sentences(root, scope, seed)
    )


def said(template, **options):
    return story(f"frame m(?x): {template}", **options)


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("{?ann} <throw> [a pie]", "Ann threw a pie."),
        ("{?ann} <had throw> [an pie]", "Ann had thrown a pie."),
        ("{?ann} <not win>", "Ann did not win."),
        ("{?ann} <be beat> by {?bob as pronoun}", "Ann was beaten by him."),
        ("{?fair} <be beat>", "The judges were beaten."),
        ("{?fair.guest} <be> late", "Ann, Bob Banks and Cy Cole were late."),
        ("{?ann as pronoun} <win>, <-ing tie> [the record]", "She won, tying the record."),
        ("{?ann} <work> <to win>", "Ann worked to win."),
        ("{?ann} <win> [a egg] and [a RSVP] in [a hour]", "Ann won an egg and an RSVP in an hour."),
        (
            "{?ann} <win> [a {8 as figure}-1 race] and [a one-day pass]",
            "Ann won an 8-1 race and a one-day pass.",
        ),
        ("{?ann} <win> [{1} cup], [{2} box] and [no penny]", "Ann won one cup, two boxes and no pennies."),
        ("{?ann} <win> {12345}, {2.5} and {2005 as year}", "Ann won 12,345, 2.5 and 2005."),
        (
            "{?ann} <finish> {3 as ordinal}, {22 as ordinal}, {112 as ordinal}",
            "Ann finished third, 22nd, 112th.",
        ),
        ("{?x} <drop> {?x}'s [hat]", "Bob Banks dropped his hat."),
        ("{?ann} <take> {?cy}'s [hat] and {?fair}'s [pen+]", "Ann took Cy Cole's hat and the judges' pens."),
        ("{?ann} <win> {maybe: at {?cy.age}} {if ?x.age < 18: young | old}", "Ann won young."),
        ("{?ann} <beat> {each ?g in ?fair.guest where ?g != ?ann: {?g.surname}}", "Ann beat Banks and Cole."),
    ],
)
def test_a_template_is_inflected_and_punctuated(template, text):
    assert said(template) == text


@pytest.mark.parametrize("name", ["O'Neil", "Ñandú Åberg", "J.D. de la Cruz", "A <b> & {c}", "I", "Jo 5,000"])
def test_a_name_is_printed_as_it_is(name):
    assert said("{?ann} <beat> {?name} twice", name=name) == f"Ann beat {name} twice."


def test_a_sentence_that_ends_in_an_abbreviation_has_one_full_stop():
    assert said("{?ann} <beat> {?name}", name="Al Day Jr.") == "Ann beat Al Day Jr."


def test_a_variant_with_an_unknown_value_gives_way_to_the_next():
    assert story("frame m(?x)\n  say: {?x} <turn> {?cy.age}\n  else: {?x} <win>") == "Bob Banks won."
    with pytest.raises(UnsayableError):
        said("{?x} <turn> {?cy.age}")


def test_the_seed_chooses_among_equal_variants():
    frame = "frame m(?x)\n  say: {?ann} <win>\n  or: {?ann} <lead>"
    assert {story(frame, seed=seed) for seed in "abcdefgh"} == {"Ann won.", "Ann led."}


def test_a_frame_whose_calls_multiply_is_stopped(monkeypatch):
    monkeypatch.setattr(expressions, "MAX_STEPS", 5000)
    doubling = "frame twice(?n)\n  if ?n = 0: again\n  else: {twice(?n - 1)} {twice(?n - 1)}\n"
    with pytest.raises(LibraryError, match="more than 5,000 steps"):
        story(doubling + "frame m(?x): {?x} <win> {twice(35)}")


@pytest.mark.parametrize(
    ("template", "cause"), [("{?ann} wins", "needs a subject"), ("{m(?x)}", "without end")]
)
def test_a_frame_that_makes_no_clause_is_an_error(template, cause):
    with pytest.raises(LibraryError, match=cause):
        said(template)


def test_a_person_is_named_in_full_and_then_by_pronoun_or_surname():
    parts = "\n  ".join(f"nucleus inform m(?{name})" for name in ("bob", "bob", "cy", "bob"))
    assert said("{?x} <win>", parts=parts) == "Bob Banks won. He won. Cy Cole won. Banks won."


def test_a_relative_clause_is_closed_by_a_comma():
    frames = "frame m(?x): {?x} <win>\nframe n(?x): {?x} <fall>\naggregate who for summary\n  join relative"
    parts = "nucleus inform m(?bob)\n  satellite summary: inform n(?bob)"
    assert story(frames, parts) == "Bob Banks, who fell, won."


def test_a_time_that_two_joined_clauses_share_is_said_once():
    frames = "frame m(?x): {?x} <win> {?mon as time}\nframe n(?x): {?x} <fall> {?mon as time}"
    parts = "nucleus inform m(?ann)\n  nucleus list: inform n(?ann)"
    assert story(frames, parts) == "Ann won on Monday and fell."


@pytest.mark.parametrize(("order", "perfect"), [(("mile", "sprint"), True), (("sprint", "mile"), False)])
def test_only_background_that_steps_back_in_time_takes_the_perfect(order, perfect):
    parts = "nucleus inform e(?{})\n  satellite background: inform e(?{})".format(*order)
    assert story("frame e(?x): {?x.winner} <win>", parts).endswith(" had won.") == perfect


def test_a_headline_is_in_the_present_with_no_articles():
    rules = grammar(NAMES + "frame m(?x) as headline: {?x} <have> [the lead]\n")
    task, scope = Task("m", (toy.node("ann"),)), toy.scope(rules.definitions)
    assert Realizer(rules, LEXICON, Style()).headline(task, scope, "") == "Ann has lead"


@pytest.mark.parametrize(
    ("style", "text"),
    [
        (Style(), "Ann took three big cups."),
        (Style(figures_from=3), "Ann took 3 big cups."),
        (Style(nouns={"cup": "gold trophy"}), "Ann took three big gold trophies."),
        (Style(plurals={"cup": "cup"}), "Ann took three big cup."),
        (Style(verbs={"take": "bring home"}), "Ann brought home three big cups."),
        (Style(banned=("up",)), "Ann took three big cups."),
    ],
)
def test_a_house_style_changes_the_wording(style, text):
    assert said("{?ann} <take> [{3} big cup]", style=style) == text


@pytest.mark.parametrize("ban", ["taken", "Big Cups"])
def test_a_ban_of_any_inflection_leaves_the_other_variants(ban):
    frame = "frame m(?x)\n  say: {?ann} <take> [{3} big cup]\n  or: {?ann} <win>"
    assert {story(frame, seed=seed, style=Style(banned=(ban,))) for seed in "abcdefgh"} == {"Ann won."}


def test_a_ban_spares_names():
    assert said("{?x} <win>", style=Style(banned=("banks",))) == "Bob Banks won."


def test_a_verb_agrees_with_the_head_of_its_subject():
    assert said("the vote of {?fair} <be> close") == "The vote of the judges was close."
