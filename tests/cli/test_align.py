import pytest

from perspective_nlg.baseball.alignment.lexicon import ALIGNMENT
from tests.cli.running import NOTICE, RAMIREZ, SAMPLE, pnlg, records, write_games
from tests.overlays import changed

HOMER, DOUBLE = "Ramirez homered in the seventh.", "Mueller doubled in the sixth."


@pytest.fixture
def article(tmp_path):
    def article(text, name="story.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return article


def test_json_gives_a_line_a_sentence(article):
    found = records("align", article(f"{HOMER} It was warm."), SAMPLE, "--game", "BOS200507020")
    assert found == [{"text": HOMER, "plays": [RAMIREZ]}, {"text": "It was warm.", "plays": []}]


def test_text_numbers_each_play_under_its_sentence(article):
    output = pnlg("align", article(HOMER), SAMPLE).stdout
    assert output.startswith(f"{HOMER}\n   65  bottom 7, Manny Ramirez: home run\n")
    assert NOTICE in output


def test_overlap_counts_an_at_bat_once(article):
    arguments = ("align", article(f"{HOMER} {DOUBLE} {HOMER}"), SAMPLE, "--against", article(HOMER, "b.txt"))
    (found,) = records(*arguments)
    assert [part["percent"] for part in found.values()] == [50, 0, 50]
    assert found["both"]["plays"] == [RAMIREZ]
    assert "In both: 1 (50.0%)" in pnlg(*arguments).stdout


def test_a_story_of_another_game_draws_a_warning(article):
    assert "tells no play of BOS200507020" in pnlg("align", article("Ruth homered."), SAMPLE).stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "story.txt: the article is empty"),
        ("One.\nRamírez".encode("cp1252"), "story.txt:2: this is not UTF-8"),
        (HOMER.encode("utf-16"), "story.txt: this is not plain text"),
        ("Go on. " * 20_000, "story.txt: the article is over the limit"),
        ("and on " * 500, "story.txt: sentence 1 is over the limit"),
    ],
    ids=["empty", "cp1252", "utf-16", "long", "endless"],
)
def test_a_bad_article_is_named_with_the_cause(article, content, cause):
    assert cause in pnlg("align", article(content), SAMPLE, status=1).stderr


def test_a_missing_article_or_game_is_an_error(article, tmp_path):
    assert "none.txt: cannot be read" in pnlg("align", tmp_path / "none.txt", SAMPLE, status=1).stderr
    assert "NYA200507020" in pnlg("align", article(HOMER), SAMPLE, "--game", "NYA200507020", status=1).stderr


def test_several_games_are_wrong_usage(article, tmp_path):
    games = write_games(tmp_path / "games.EVA", 2)
    assert "exactly one game" in pnlg("align", article(HOMER), games, status=2).stderr


def test_a_library_replaces_the_nicknames(article, tmp_path):
    library = changed(
        tmp_path / "mine", ALIGNMENT, r"^\[nicknames\]", '[nicknames]\n"Bill Mueller" = ["Pro"]'
    )
    story = article("Pro doubled.")
    assert records("align", story, SAMPLE)[0]["plays"] == []
    assert records("align", story, SAMPLE, "--library", library)[0]["plays"][0]["batter"] == "muelb001"


@pytest.mark.parametrize("pattern", ["(", "(tater)"])
def test_a_faulty_cue_is_shown_on_its_line(article, tmp_path, pattern):
    library = changed(tmp_path / "mine", ALIGNMENT, "^home_run = .*", f'home_run = "{pattern}"')
    error = pnlg("align", article(HOMER), SAMPLE, "--library", library, status=1).stderr
    assert "home_run has a faulty pattern" in error and f'home_run = "{pattern}"' in error
