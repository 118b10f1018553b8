import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import perspective_nlg as pnlg
from perspective_nlg.baseball.alignment import align, align_sentences
from perspective_nlg.baseball.alignment.clauses import Role, read
from perspective_nlg.baseball.alignment.lexicon import lexicon
from perspective_nlg.baseball.alignment.players import Players, tokens
from perspective_nlg.baseball.alignment.sentences import split_sentences
from tests.cli.running import SAMPLE

(CARD,) = pnlg.box(SAMPLE)
STORY = (
    "BOSTON (AP) -- Manny Ramirez's two-run homer in the seventh beat Toronto 6-4 on Saturday. "
    "Aaron Hill doubled to open the fourth, and Orlando Hudson singled him home. "
    '"Damon doubled, and we woke up," the manager said. '
    "Bill Mueller tied it with a two-run double."
)
TOLD = [["rami7"], ["hill4", "huds4"], [], ["muel6"]]


def short(sentences):
    return [[f"{one.play.batter[:4]}{one.play.inning}" for one in sentence.plays] for sentence in sentences]


def told(*sentences):
    return short(align_sentences(sentences, CARD))[-1]


@pytest.mark.parametrize(
    "text",
    [
        STORY,
        "\ufeff" + textwrap.fill(STORY, 50).replace("\n", "\r\n"),
        STORY.replace("'", "\u2019").replace(' "', " “").replace('"', "”").replace("6-4", "6\u20134"),
        STORY.replace(' "', " `` ").replace(',"', " , ''").replace("'s", " 's").replace("o-r", "o - r"),
        STORY.replace(". ", ".\n\n"),
    ],
    ids=["clean", "wrapped", "curly", "tokenised", "paragraphs"],
)
def test_a_story_is_read_the_same_however_it_was_pasted(text):
    assert short(align(text, CARD)) == TOLD


@pytest.mark.parametrize("name", ["Ortiz", "David Ortiz", "Dave Ortiz", "Big Papi", "Ortíz", "ORTIZ"])
def test_a_player_is_known_by_any_of_his_names(name):
    assert told(f"{name} singled.", f"{name} walked in the fourth.") == ["orti4"]


@pytest.mark.parametrize("words", ["mueller doubled", "Muellerdoubled", "Bill Mueler doubled"])
def test_a_mistyped_name_is_put_right(words):
    assert told(f"{words} in the sixth.") == ["muel6"]


def test_a_word_that_is_also_a_surname_is_left_alone():
    said = tokens("On the hill worked Wells, far from Millard Fillmore's Hillsborough")
    assert list(Players(CARD.game, lexicon()).mended(said)) == said


def test_a_team_that_opens_a_clause_takes_the_plays_after_it():
    (claims,) = read(["Damon doubled, then the Red Sox got a walk."], CARD.game, lexicon())
    roles = {one.group: one.role for one in claims.mentions}
    assert [roles[cue.owner] for cue in claims.events] == [Role.SUBJECT, Role.TEAM]


def test_a_word_in_brackets_does_not_break_a_list():
    assert told("Boston got singles from Nixon (again) and Varitek in the sixth.") == ["nixo6", "vari6"]


def test_plays_with_no_batter_are_found_by_their_inning():
    assert told("Boston opened the sixth with three straight singles.") == ["vari6", "mill6", "nixo6"]


def test_a_sentence_may_go_on_about_the_last_play():
    assert told("Ramirez homered in the seventh.", "The umpires ruled the ball fair.") == ["rami7"]


def test_a_first_name_tells_namesakes_apart():
    assert told("Vernon Wells singled off David Wells in the third.") == ["well3"]


def test_a_pronoun_is_the_last_sentences_subject():
    assert told("Johnny Damon had a good night.", "He doubled in the fifth.") == ["damo5"]


@pytest.mark.parametrize(("inning", "play"), [("third", "damo3"), ("fifth", "damo5")])
def test_an_inning_named_sentences_back_still_holds(inning, play):
    assert told(f"Boston stirred in the {inning}.", "The crowd rose.", "Damon doubled.") == [play]


def test_a_score_picks_among_a_batters_hits():
    assert told("Ortiz singled to make it 4-2.") == ["orti5"]


def test_a_list_of_batters_shares_its_play_in_the_order_told():
    assert told("Boston got singles from Nixon, Varitek and Millar in the sixth.") == [
        "nixo6",
        "vari6",
        "mill6",
    ]


def test_a_wild_pitch_belongs_to_the_at_bat_in_progress():
    (sentence,) = align("Ortiz moved up on a wild pitch in the fourth.", CARD)
    assert [(one.play.batter, one.play.outcome) for one in sentence.plays] == [("ramim002", "single")]


@pytest.mark.parametrize(
    "sentence",
    [
        "Ramirez homered in the second inning of a 9-1 loss on Thursday.",
        "Ramirez is hitting .275 with 21 homers.",
        "Hudson had three hits.",
        "Wells struck out four and walked one in 6 2/3 innings.",
    ],
)
def test_other_games_and_totals_tell_no_at_bat(sentence):
    assert told(sentence) == []


def test_our_own_recaps_are_read_back():
    for story in pnlg.recap(SAMPLE):
        true = {(play["inning"], play["batter"]) for one in story.sentences for play in one.plays}
        found = {(p.play.inning, p.play.batter) for one in align(story.text, CARD) for p in one.plays}
        assert len(true & found) >= 0.9 * len(true | found) > 0


def test_initials_and_abbreviations_end_no_sentence_and_a_heading_does():
    text = "A big night\nST. LOUIS -- J.D. Drew and Ken Griffey Jr. flew to St. Paul on Aug. 3. It rained."
    assert [len(one.split()) for one in split_sentences(text)] == [3, 16, 2]


PIECES = [*STORY.split(), "\n", "\n\n", "“", "''", "@", "he", "9" * 30 + "th", "3-2", "by", "Wells", "½", "."]


@given(st.lists(st.sampled_from(PIECES) | st.text("aZé.'-\" 1", max_size=4), max_size=40).map(" ".join))
def test_any_text_keeps_all_its_words_and_tells_an_at_bat_once_a_sentence(text):
    sentences = align(text, CARD)
    assert [word for one in sentences for word in one.text.split()] == text.split()
    assert all(len(set(one.plays)) == len(one.plays) for one in sentences)
