"""What the three stories of one game have in common, and where they part."""

import msgspec
import pytest

from perspective_nlg.errors import NoStoryError, UsageError
from perspective_nlg.realization.style import Style
from perspective_nlg.request import Note
from tests.games import game
from tests.stories.telling import plays, sample, tell, words

WINNING_HOMER = (7, "bottom", "ramim002")
LAST_OUT = (9, "top", "zaung001")


@pytest.fixture(scope="module")
def stories():
    return tell(sample())


def test_each_story_gives_the_result_first_and_tells_the_winning_run(stories):
    for story in stories.values():
        assert "6-4" in story.sentences[0].text
        assert WINNING_HOMER in plays(story)


def test_a_side_names_itself_first(stories):
    home, away = (stories[side].sentences[0].text for side in ("home", "away"))
    assert home.index("Red Sox") < home.index("Blue Jays")
    assert away.index("Blue Jays") < away.index("Red Sox")


def test_the_sides_tell_other_plays_in_another_order(stories):
    neutral, home, away = (plays(stories[name]) for name in ("neutral", "home", "away"))
    assert LAST_OUT in away and LAST_OUT not in home
    assert (6, "bottom", "millk005") in home and (6, "bottom", "millk005") not in away
    assert neutral[0] == WINNING_HOMER and away[0][1] == "top"


def test_the_loser_makes_its_own_pitcher_the_subject(stories):
    told = {name: [s.text for s in story.sentences if "Mueller" in s.text] for name, story in stories.items()}
    assert told["away"][0].index("Walker") < told["away"][0].index("Mueller")
    assert "Walker" not in told["home"][0]


def test_background_takes_the_past_perfect_and_a_relative_time(stories):
    assert "had tied" in stories["neutral"].text
    assert "an inning earlier" in stories["neutral"].text


def test_batters_who_did_the_same_share_a_verb(stories):
    assert "Varitek, Kevin Millar and pinch-hitter Trot Nixon singled" in stories["home"].text


def test_a_shared_surname_is_never_used_alone(stories):
    for story in stories.values():
        assert story.text.count("Wells") == story.text.count("David Wells") + story.text.count("Vernon Wells")


def test_season_figures_are_left_out_when_they_are_not_known(stories):
    figures = ("20th", "15th", "(3-2)", "46-33", "41-40", "streak")
    known = " ".join(story.text for story in stories.values())
    unknown = " ".join(story.text for story in tell(msgspec.structs.replace(sample(), season=None)).values())
    assert all(figure in known for figure in figures)
    assert not any(figure in unknown for figure in figures)


@pytest.mark.parametrize(("length", "ceiling"), [("short", 120), ("standard", 300), ("long", 550), (70, 70)])
def test_a_length_is_a_ceiling_and_the_winning_run_is_still_told(length, ceiling):
    for story in tell(sample(), length=length).values():
        assert ceiling / 2 < words(story) <= ceiling
        assert WINNING_HOMER in plays(story)


def test_a_flash_is_one_sentence():
    assert [len(story.sentences) for story in tell(sample(), length="flash").values()] == [1, 1, 1]


def test_a_dull_game_is_not_padded():
    assert all(words(story) < 150 for story in tell(game(t1="S8", b2="HR")).values())


def test_too_few_words_for_any_story_is_an_error():
    with pytest.raises(NoStoryError, match="5 words"):
        tell(sample(), length=5)


def test_the_seed_changes_the_wording_and_not_the_plays(stories):
    others = [tell(sample(), seed=seed)["neutral"] for seed in range(1, 5)]
    assert len({story.text for story in others}) > 1
    assert all(plays(story) == plays(stories["neutral"]) for story in others)


def test_a_corrected_name_rewords_nothing_else(stories):
    home = sample().home
    players = tuple(
        msgspec.structs.replace(p, last="Muller") if p.last == "Mueller" else p for p in home.players
    )
    corrected = tell(msgspec.structs.replace(sample(), home=msgspec.structs.replace(home, players=players)))
    for name, story in stories.items():
        assert corrected[name].text == story.text.replace("Mueller", "Muller") != story.text


@pytest.mark.parametrize("focus", ["Hudson", "Foulke", "Damon", "Ramon Vazquez"])
def test_a_player_in_focus_opens_every_story(focus):
    for story in tell(sample(), focus=focus).values():
        assert focus in " ".join(story.sentences[0].text.split()[:3])


def test_a_casual_reader_gets_fewer_figures_and_an_expert_more(stories):
    casual, expert = (tell(sample(), audience=audience)["neutral"].text for audience in ("casual", "expert"))
    assert "(3-2)" in stories["neutral"].text
    assert not any(jargon in casual for jargon in ("(3-2)", "RBI", "2/3", "-for-"))
    assert "win probability" in expert


def test_a_pinned_play_is_told_with_its_note_and_a_dropped_one_is_not():
    note = Note("Payton:2", '"I was early," Payton said.')
    for story in tell(sample(), notes=(note,), drop=("Mueller:6",)).values():
        at = [sentence.text for sentence in story.sentences].index(note.text)
        assert "Payton" in story.sentences[at - 1].text
        assert (6, "bottom", "muelb001") not in plays(story)


def test_a_house_style_changes_words_and_names(stories):
    style = Style(banned=("homer", "homered"), plurals={"RBI": "RBI"}, names={"TOR": {"nickname": "Jays"}})
    text = " ".join(story.text + story.headline for story in tell(sample(), style=style).values())
    assert "Blue Jays" not in text and "RBIs" not in text and "homer" not in text
    assert "two-run home run" in text


def test_a_banned_word_never_gives_way_to_an_untrue_one():
    for story in tell(sample(), style=Style(banned=("double", "doubled"))).values():
        assert not [sentence for sentence in story.sentences if "Mueller" in sentence.text]


def test_a_headline_gives_a_players_runs_batted_in_when_they_are_his_best_figure():
    story = tell(sample(), perspective="home", focus="Mueller", length="flash")["home"]
    assert story.headline.startswith("Mueller drives in two in")
    assert story.dateline == "Boston"


def test_an_ejection_is_not_joined_to_a_line_that_already_says_when_he_left():
    story = tell(sample(), perspective="neutral", audience="casual", length="short")["neutral"]
    assert "before leaving in the seventh. He was ejected." in story.text


def test_a_styles_new_verb_is_inflected_by_its_own_forms():
    verbs = dict.fromkeys(("beat", "top", "defeat"), "drub")
    style = Style(verbs=verbs, forms={"drub": ("drubbed", "drubbed", "drubbing")})
    assert "drubbed the Blue Jays" in tell(sample(), style=style, length="short")["home"].text


@pytest.mark.parametrize(
    ("style", "cause"),
    [
        (Style(verbs={"edge": "nip"}), r"verb nip is new; list its forms under \[forms\]"),
        (Style(verbs={"edged": "beat"}), "which no story uses; did you mean edge"),
        (Style(nouns={"home run": "dinger"}), "takes one word"),
    ],
)
def test_a_style_that_would_misspell_or_do_nothing_is_refused(style, cause):
    with pytest.raises(UsageError, match=cause):
        tell(sample(), style=style)
