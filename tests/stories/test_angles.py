"""Each angle opens the story of a game that it decided, and is told from all three perspectives."""

import re

import msgspec
import pytest

from perspective_nlg.baseball.form import PostseasonSeries, SeasonToDate
from tests.games import event_text, game, parse
from tests.stories.telling import operators, tell

HIT = "S8"
SCATTERED = {"t1": "S8", "t2": "S8", "t3": "S8", "t4": "S8 S8.1-2", "t5": "S8", "t6": "S8"}
#: The visitors score twice on seven hits and knock the starter out, so that nobody's pitching is the story.
ORDINARY = {
    "t1": "S8",
    "t2": "S8 S8.1-2",
    "t3": "D8 S8.2-H",
    "t4": "S8",
    "t5": "D8 S8.2-H pitcher",
    "t8": "pitcher",
}
SLAM = "W W.1-2 W.2-3;1-2 HR.3-H;2-H;1-H"
THREE = "W W.1-2 D8.2-H;1-H S8.2-H"

#: For each angle: a game (Boston, at home, wins), and words that the opening has for one side or another.
ANGLES = {
    "walk-off": (dict(ORDINARY, b2="S8 HR.1-H", b9="D8 S8.2-H"), "winning run|walk-off|game-ending"),
    "extra-innings": (
        {"t1": "HR", "b1": "HR", "t2": HIT, "b2": HIT, "t10": "D8 S8.2-H", "b10": "8 8 8"},
        "10th inning",
    ),
    "late-lead": (dict(ORDINARY, b2="S8 HR.1-H", b8="D8 S8.2-H"), "eighth inning"),
    "comeback": (
        {"t1": SLAM, "t4": "pitcher", "b3": "HR", "b4": "S8 HR.1-H", "b5": "D8 S8.2-H D8.1-H"},
        "4-0|four",
    ),
    "blown-save": ({"t1": "S8 HR.1-H", "t2": HIT, "b2": HIT, "b9": f"pitcher {THREE}"}, "ninth inning"),
    "see-saw": (
        {
            "t1": "HR",
            "b1": "S8 HR.1-H",
            "t2": "S8 HR.1-H",
            "b2": "W HR.1-H",
            "t3": "W HR.1-H",
            "b3": "W D8.1-H S8.2-H",
        },
        "lead changes",
    ),
    "big-inning": (dict(ORDINARY, b4=f"{THREE} D8.1-H S8.2-H D8.1-H"), "six"),
    "wire-to-wire": (dict(ORDINARY, b1=THREE), "first inning"),
    "rout": (dict(ORDINARY, **{f"b{n}": "D8 D8.2-H S8.2-H" for n in range(1, 8)}), "21 hits"),
    "pitchers-duel": (
        {"t1": "HR", "t2": HIT, "b2": HIT, "b3": "D8 S8.2-H", "b4": "D8 S8.2-H", "t9": "pitcher"},
        "Mercer",
    ),
    "dominant-start": (
        {
            "t1": "HR K K K",
            "t2": "K K K",
            "t3": "K K K",
            "t4": "S8 K K K",
            "b1": "S8 HR.1-H pitcher",
            "b3": "W D8.1-H",
        },
        "Fisher",
    ),
    "shutout": (dict(SCATTERED, b2="HR"), "Fisher"),
    "combined-shutout": (
        {"t1": HIT, "t2": HIT, "t4": "pitcher", "t7": "pitcher", "b2": "D8 S8.2-H pitcher"},
        "two-hit|two hits",
    ),
    "no-hitter": ({"t2": "W", "b2": "HR"}, "no-hitter|hitless"),
    "no-hit-bid": ({"t9": "S8 HR.1-H", "b1": "HR", "b2": "HR", "b3": "HR"}, "ninth inning"),
    "cycle": (
        dict(
            ORDINARY,
            b1="S8 8 8 8",
            b2="8 8 8",
            b3="8 8 D8 8",
            b4="8 8 8",
            b5="8 8 8",
            b6="8 T8 S8.3-H 8 8",
            b7="8 8 8",
            b8="W W.1-2 HR.2-H;1-H",
        ),
        "cycle",
    ),
    "several-homers": (dict(ORDINARY, b1="HR", b3="8 S8 HR.1-H"), "twice|two home|two homers"),
    "grand-slam": (dict(ORDINARY, b4=SLAM), "grand slam"),
    "hitters-day": (
        dict(ORDINARY, b1="W W.1-2 D8.2-H;1-H", b3="W W.1-2 D8.2-H;1-H", b5="W W.1-2 S8.2-H;1-2"),
        "Upton",
    ),
    "decisive-error": (dict(ORDINARY, b2="S8 HR.1-H", b8="D8 E6/G.2-H(UR)(NR)"), "error"),
    "wasted-start": (
        {
            "t1": HIT,
            "t3": "pitcher",
            "t5": "pitcher HR",
            "t7": "pitcher",
            "b2": "S8 HR.1-H",
            "b3": "K K K",
            "b4": "K K K",
        },
        "Mercer",
    ),
    "stranded-runners": (
        dict(
            {f"t{n}": "S8 S8.1-2" for n in range(1, 9)},
            t9="pitcher HR",
            b2="D8 S8.2-H pitcher",
            b3="D8 S8.2-H",
        ),
        "16",
    ),
    "bullpen-rescue": (
        {
            "t1": "S8 HR.1-H S8 S8.1-2 S8.2-3;1-2",
            "t2": "pitcher",
            "b1": "HR pitcher",
            "b2": "D8 S8.2-H",
            "b3": "D8 S8.2-H",
        },
        "eight",
    ),
    "tie": ({"t1": "HR", "b1": "HR", "called_after": "b7"}, "1-1 tie"),
    "shortened-game": ({"t1": "HR", "b1": "S8 HR.1-H", "called_after": "b6"}, "called after six innings"),
    "doubleheader": (dict(ORDINARY, b2=THREE, number=2), "second game of a doubleheader"),
    "post-season-game": (dict(ORDINARY, b2=THREE, info={"gametype": "worldseries"}), "World Series"),
}


@pytest.mark.parametrize("angle", ANGLES)
def test_an_angle_opens_a_game_that_it_decided(angle):
    description, expected = ANGLES[angle]
    stories = tell(game(**description))
    opened = [story for story in stories.values() if angle in story.sentences[0].operators]
    assert opened, {name: story.sentences[0].text for name, story in stories.items()}
    for story in opened:
        assert re.search(expected, story.sentences[0].text), story.sentences[0].text
    assert len(stories) == 3
    assert all(story.headline for story in stories.values())


@pytest.mark.parametrize("length", ["flash", "short", "standard"])
@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ({"b2": "HR"}, "perfect game"),
        ({"t2": "W", "t7": "pitcher", "b2": "HR"}, "combined on a no-hitter|held hitless"),
        ({"t2": "E6/G E6/G.1-H(UR)(NR)", "b3": HIT}, "no-hitter|not allow a hit|hitless"),
        (dict(ORDINARY, b2=THREE, t7="S8 S8.1-2 5(2)4(1)3/GTP", b9=""), "triple play"),
    ],
)
def test_a_no_hitter_or_a_triple_play_is_never_missed(description, expected, length):
    description = {key: value for key, value in description.items() if value}
    for story in tell(game(**description), length=length).values():
        assert re.search(expected, story.text), story.text


def test_a_rout_does_not_open_on_the_sacrifice_fly_that_scored_first():
    later = {f"b{n}": "D8 D8.2-H D8.2-H S8.2-H" for n in range(2, 8)}
    for story in tell(game(t9="HR", t1=HIT, b1="T8 8/SF.3-H", **later)).values():
        assert "sacrifice" not in story.sentences[0].text
        assert "sacrifice fly" in story.text


def test_the_game_that_takes_a_series_says_so_in_the_headline():
    series = SeasonToDate(series=PostseasonSeries(game=6, away_wins=2, home_wins=4, wins_needed=4))
    for story in tell(msgspec.structs.replace(game(**ANGLES["post-season-game"][0]), season=series)).values():
        assert "series-clinched" in operators(story)
        assert "World Series" in story.headline
        assert "World Series in six games" in story.sentences[0].text


#: Boston's starter bats ninth and homers; a teammate has the better day; one reliever finishes the shutout.
SHARED_SHUTOUT = {
    "t1": "S8",
    "t3": "S8",
    "t5": "S8",
    "t6": "S8",
    "t7": "S8",
    "t9": "pitcher K K K",
    "b1": "S8 HR.1-H",
    "b3": "HR",
    "b7": "D8 S8.2-H pitcher",
}


def pitcher_batting_ninth(**halves):
    text = re.sub(r"start,bos9,.*\n", "", event_text(**halves)).replace("bos9,", "bosp1,")
    return parse(re.sub(r'(start,bosp1,"[^"]*",1),0,', r"\1,9,", text))


def test_a_starters_own_homer_shares_the_opening_though_a_teammate_hit_better():
    stories = tell(pitcher_batting_ninth(**SHARED_SHUTOUT))
    assert "eight scoreless innings and homered" in stories["home"].sentences[0].text


def test_a_side_that_never_scored_opens_on_the_shutout_and_not_on_eight_innings_of_it():
    assert "combined-shutout" in tell(game(**SHARED_SHUTOUT))["away"].sentences[0].operators


def test_the_reliever_who_completed_a_shutout_is_named():
    played = game(**SHARED_SHUTOUT)
    reliever = next(one.last for one in played.home.players if one.id == "bosp2")
    stories = tell(played)
    assert reliever in stories["neutral"].text and reliever in stories["home"].text
