import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.mapping.league import SUBJECT, Read

MAPPING = """
notice = "Made up."
[subject]
each = "matches"
class = "Match"
id = "{home | slug}-{date}"
date = "{date}"
properties = { label = "{../name}: {home} v {away}", dateline = "{ground | split ',' | item -1}" }
[[part]]
repeat = [{ side = "home", at = 0 }, { side = "away", at = 1 }]
class = "Team"
id = "{$side}"
link = "team"
required = ["count"]
properties = { label = "{$side}", count = "{score.et[$at] | else score.ft[$at]}" }
[[part]]
repeat = [{ side = "home" }, { side = "away" }]
each = "${side}Goals"
class = "Goal"
link = "goal"
order = ["{minute}", "{offset}"]
properties = { label = "{name}", flag = "{penalty | or no}", count = "{#}", team = "Team/{/$side}" }
[[perspective]]
name = "neutral"
[[perspective]]
repeat = [{ side = "home" }, { side = "away" }]
name = "$side"
favours = "Team/{$side}"
[[table]]
title = "Score"
repeat = [{ side = "home", at = 0 }, { side = "away", at = 1 }]
columns = { Team = "{$side}", Goals = "{score.ft[$at]}", Scorers = "{${side}Goals.name}" }
"""
CUP = """{"name": "Cup", "matches": [
 {"date": "2025-05-01", "home": "Côte Sud", "away": "Norte", "ground": "The Park, Saltby",
  "score": {"ft": [1, 1], "et": [2, 1]},
  "homeGoals": [{"name": "Late", "minute": 105}, {"name": "Added", "minute": 45, "offset": 2}],
  "awayGoals": [
    {"name": "Spot", "minute": 45, "penalty": true}]},
 {"date": "2025-05-02", "home": "Norte", "away": "Oeste", "score": {"ft": [0, 0]}},
 {"date": "2025-05-03", "home": "Este", "away": "Oeste", "score": {"ft": [0, 0]}}
]}"""
FIRST, SECOND, THIRD = "cote-sud-2025-05-01", "norte-2025-05-02", "este-2025-05-03"


def test_a_record_becomes_a_subject_with_its_parts():
    read = Read(MAPPING, CUP)
    match = read[FIRST]
    assert (match.get("label"), match.get("dateline")) == ("Cup: Côte Sud v Norte", "Saltby")
    assert [(repr(team), team.get("count")) for team in match.get("team")] == [("Côte Sud", 2), ("Norte", 1)]
    assert [(repr(one), repr(one.get("favours"))) for one in match.get("perspective")] == [
        ("neutral", "None"),
        ("home", "Côte Sud"),
        ("away", "Norte"),
    ]
    facts = read.facts[FIRST]
    assert (facts.date, facts.notice) == (datetime.date(2025, 5, 1), "Made up.")
    assert facts.tables[0].rows == (("Côte Sud", "1", "Late, Added"), ("Norte", "1", "Spot"))


def test_parts_from_two_arrays_are_numbered_in_one_order():
    goals = Read(MAPPING, CUP)[FIRST].get("goal")
    assert [[one.get(name) for name in ("id", "label", "count", "flag")] for one in goals] == [
        ["1", "Spot", 1, True],
        ["2", "Added", 2, False],
        ["3", "Late", 1, False],
    ]


def test_each_individual_knows_its_file_line_and_path():
    goal = Read(MAPPING, CUP)[FIRST].get("goal")[0]
    assert [goal.get(name) for name in ("source", "line", "jsonPath")] == [
        "input.0",
        6,
        "matches[0].awayGoals[0]",
    ]


@pytest.mark.parametrize(
    ("filters", "ids", "errors"),
    [
        ({"games": (SECOND,)}, [SECOND], []),
        ({"team": "NORTE"}, [FIRST, SECOND], []),
        ({"team": "cote sud"}, [FIRST], []),
        ({"team": "Oeste", "date": datetime.date(2025, 5, 3)}, [THIRD], []),
        ({"team": "Sur"}, [], ["the input has no subject of Sur"]),
        ({"games": ("norte",)}, [], ["norte: no subject in the input has this id"]),
    ],
)
def test_filters_keep_an_id_a_team_or_a_day(filters, ids, errors):
    read = Read(MAPPING, CUP, **filters)
    assert (read.ids, read.errors) == (ids, errors)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"et": [2, 1]', '"et": [2, "one"]', "2: {}: matches[0]: score.et[1]: 'one' is not a number"),
        (
            '"ft": [1, 1], "et": [2, 1]',
            "",
            "2: {}: matches[0]: score.et[0] is missing or blank, and count needs it",
        ),
        ('{"ft": [1, 1], "et": [2, 1]}', '"2-1"', "2: {}: matches[0].score: expected an object with et[0]"),
        ("true", '"maybe"', "6: {}: matches[0].awayGoals[0]: penalty: 'maybe' is not yes, no, true or false"),
        (
            '"minute": 105',
            '"minute": 105, "minute": 5',
            "4: {}: matches[0].homeGoals[0]: the key 'minute' is given twice",
        ),
        ('"home": "Côte Sud",', "", "2: matches[0]: home is missing or blank, and its id needs it"),
    ],
)
def test_a_bad_record_costs_only_its_own_subject(old, new, cause):
    read = Read(MAPPING, CUP.replace(old, new))
    assert (read.ids, read.errors) == ([SECOND, THIRD], ["input.0:" + cause.format(FIRST)])


def test_a_bad_line_of_json_lines_costs_only_itself():
    read = Read(SUBJECT, '{"id": "a"\n\n{"id": "b"}\r\n{"id": "c"}\n')
    assert (read.ids, read["c"].get("line")) == (["b", "c"], 4)
    assert read.errors == ["input.0:1: not valid JSON at column 11: Expecting ',' delimiter"]


def test_a_record_given_twice_is_told_once_unless_the_copies_differ():
    read = Read(SUBJECT, '[{"id": "a"}, {"id": "b"}]', '[{"id": "a"},\n{"id": "b", "x": 1}]')
    assert read.ids == ["a"]
    assert read.errors == ["input.1:2: b: [1]: a different record has the same id, at input.0:1"]


def test_a_subject_can_see_the_other_records_of_its_teams():
    others = """
[join.others]
each = "matches"
key = ["{../name} {home}", "{../name} {away}"]
optional = true
[[part]]
each = "others"
class = "Other"
link = "other"
order = "{date}"
properties = { label = "{date}" }
"""
    read = Read(MAPPING + others, CUP, games=(SECOND,))
    assert list(map(repr, read[SECOND].get("other"))) == ["2025-05-01", "2025-05-03"]


def test_nested_arrays_and_keyed_objects_give_their_positions():
    parts = """
[[part]]
each = "teams.*"
class = "Team"
id = "{#}"
[[part]]
each = "teams.*.goals"
class = "Goal"
link = "goal"
properties = { label = "{../#} {#} {.}", "^goal" = "Team/{../#}", other = "toy:final" }
"""
    goals = Read(SUBJECT + parts, '{"id": 1, "teams": {"a": {"goals": [5, null, 9]}, "b": {"goals": [7]}}}')[
        "1"
    ].get("goal")
    assert list(map(repr, goals)) == ["a 1 5", "a 3 9", "b 1 7"]
    assert {one.get("id") for one in goals[2].get("^goal")} == {"1", "b"}
    assert repr(goals[0].get("other")) == "final"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[" * 100_000, "input.0:1: the JSON nests more than 100 deep"),
        ('{"id": ' + "9" * 5000 + "}", "input.0:1: a number is too long"),
        ('{\n"id": "a"\n]', "input.0:3: not valid JSON at column 1"),
        ('{"name": "a"}', "input.0: holds no records with id"),
        ('{"id": "\\ud800"}', "has a damaged character"),
        ('{"id": {"a": 1}}', "id: expected a text or a number"),
        (" \n", "input.0: the file is empty"),
    ],
    ids=range(7),
)
def test_unusable_json_is_refused_with_its_cause(content, cause):
    (error,) = Read(SUBJECT, content).errors
    assert cause in error


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\ufffd")))
def test_any_text_stays_text_in_an_id_or_a_label(text):
    read = Read(SUBJECT + 'properties = { label = "{id}" }', json.dumps({"id": f"<{text}>"}))
    (identity,) = read.ids
    assert read[identity].get("label") == identity
