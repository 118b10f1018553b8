import pytest

from perspective_nlg.publishing.formats import FORMATS
from tests.cli.running import NOTICE, RAMIREZ, SAMPLE, pnlg, records, told, write_games


def test_the_demo_tells_the_bundled_game_three_ways():
    stories = records("demo")
    assert sorted(story["perspective"] for story in stories) == ["away", "home", "neutral"]
    assert {story["game"] for story in stories} == {"BOS200507020"}
    assert len({story["text"] for story in stories}) == 3
    assert all(story["headline"] and RAMIREZ in told(story) for story in stories)


def test_text_has_datelines_the_line_score_and_one_notice():
    result = pnlg("recap", SAMPLE)
    assert (result.stdout.count("BOSTON — "), result.stdout.count(NOTICE), result.stderr) == (3, 1, "")
    assert "R   H  E" in result.stdout and "Totals" not in result.stdout
    assert "Totals" in pnlg("recap", SAMPLE, "--length", "flash", "--box").stdout


@pytest.mark.parametrize("format", FORMATS)
def test_out_writes_a_file_a_story_each_with_the_notice(tmp_path, format):
    result = pnlg("recap", SAMPLE, "--length", "flash", "--format", format, "--out", tmp_path / "out")
    files = sorted((tmp_path / "out").glob("[!.]*"))
    suffix = FORMATS[format].suffix
    assert [file.name for file in files] == [
        f"BOS200507020-{one}{suffix}" for one in ("away", "home", "neutral")
    ]
    assert all(NOTICE in file.read_text("utf-8") for file in files)
    assert result.stdout == ""


def test_a_file_that_cannot_be_written_does_not_stop_the_others(tmp_path):
    (tmp_path / "BOS200507020-home.txt").mkdir()
    result = pnlg("recap", SAMPLE, "--length", "flash", "--out", tmp_path, status=1)
    assert "BOS200507020-home.txt: cannot be written" in result.stderr
    assert sum(path.is_file() for path in tmp_path.glob("[!.]*")) == 2


def test_a_number_of_words_is_a_ceiling():
    assert [0 < len(story["text"].split()) <= 70 for story in records("demo", "--length", 70)] == [True] * 3


def test_a_length_that_fits_no_story_is_told_for_each_perspective():
    result = pnlg("demo", "--length", 2, status=1)
    assert (result.stdout, result.stderr.count("story fits in 2 words")) == ("", 3)


def test_a_perspective_that_fails_does_not_stop_the_others(monkeypatch):
    from perspective_nlg import NoStoryError
    from perspective_nlg.writer import Writer

    write = Writer.write

    def fussy(self, base, brief, *rest):
        if brief.perspective == "home":
            raise NoStoryError("no home story")
        return write(self, base, brief, *rest)

    monkeypatch.setattr(Writer, "write", fussy)
    assert {story["perspective"] for story in records("demo", status=1)} == {"neutral", "away"}


def test_a_bad_game_and_a_missing_file_are_told_and_the_rest_is_written(tmp_path):
    file = write_games(tmp_path / "2005BOS.EVA", 2)
    file.write_text(file.read_text().replace("HR/F7.1-H", "HR/F7.3-H", 1))
    result = pnlg("recap", file, tmp_path / "absent.zip", "--length", "flash", status=1)
    assert (
        "2005BOS.EVA:" in result.stderr and "BOS200507010" in result.stderr and "absent.zip" in result.stderr
    )
    assert "BOS200507020" in result.stdout and "BOS200507010" not in result.stdout


def test_the_output_is_the_same_for_any_number_of_jobs(tmp_path):
    file = write_games(tmp_path / "games.EVA", 10)
    one, two = (records("recap", file, "--length", "short", "--jobs", jobs) for jobs in (1, 2))
    assert (len(one), one) == (30, two)


@pytest.fixture
def two_cities(tmp_path):
    return write_games(tmp_path / "a.EVA", 2), write_games(tmp_path / "b.EVA", 1, home="NYA")


@pytest.mark.parametrize(
    ("filter", "games"),
    [
        (("--game", "BOS200507020", "--game", "NYA200507010"), ["BOS200507020", "NYA200507010"]),
        (("--team", "NYA"), ["NYA200507010"]),
        (("--date", "2005-07-01"), ["BOS200507010", "NYA200507010"]),
    ],
)
def test_filters_keep_some_games(two_cities, filter, games):
    stories = records("recap", *two_cities, *filter, "--perspective", "neutral", "--length", "flash")
    assert [story["game"] for story in stories] == games


@pytest.mark.parametrize("choice", [("--perspective", "NYA"), ("--focus", "nya2", "--perspective", "home")])
def test_games_without_the_team_or_player_are_skipped_quietly(two_cities, choice):
    result = pnlg("recap", *two_cities, *choice)
    assert "NYA200507010" in result.stdout and "BOS2005" not in result.stdout
    assert result.stderr == ""


@pytest.mark.parametrize("option", ["--perspective", "--focus"])
def test_it_is_one_error_if_every_game_is_skipped(two_cities, option):
    result = pnlg("recap", *two_cities, option, "Nobody", status=1)
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)
    assert "3 games" in result.stderr and "Nobody" in result.stderr


@pytest.mark.parametrize("edit", [("--pin", 1), ("--drop", 1), ("--note", 1, "Words.")])
def test_an_edit_needs_exactly_one_game(two_cities, edit):
    assert "exactly one game" in pnlg("recap", *two_cities, *edit, status=2).stderr


def test_a_play_can_be_pinned_by_any_of_its_names():
    lines = pnlg("plays", SAMPLE).stdout.splitlines()
    number = next(line.split()[0] for line in lines if "top 1" in line and "Rios" in line)
    play = {"inning": 1, "half": "top", "batter": "riosa002"}
    assert play not in told(records("demo", "--perspective", "home")[0])
    for name in (number, f"#{number}", "riosa002:1", "Rios:1"):
        assert play in told(records("demo", "--perspective", "home", "--pin", name)[0])


def test_a_dropped_play_is_not_told():
    (before,) = records("demo", "--perspective", "away")
    play = next(play for play in told(before) if play != RAMIREZ)
    (after,) = records("demo", "--perspective", "away", "--drop", f"{play['batter']}:{play['inning']}")
    assert play not in told(after)


def test_a_note_follows_its_play():
    for story in records("demo", "--note", "Ramirez:7", "“Unreal,” he said."):
        (place,) = (place for place, sentence in enumerate(story["sentences"]) if sentence["editor"])
        assert story["sentences"][place]["text"] == "“Unreal,” he said."
        assert RAMIREZ in story["sentences"][place - 1]["plays"]


def test_an_unknown_play_gets_a_suggestion():
    assert "did you mean ramirez:7" in pnlg("demo", "--pin", "Ramires:7", status=1).stderr.lower()


def test_a_player_in_focus_opens_the_story_and_a_shared_surname_gets_the_choices():
    assert all("Ortiz" in story["sentences"][0]["text"] for story in records("demo", "--focus", "Ortiz"))
    stderr = pnlg("demo", "--focus", "Wells", status=1).stderr
    assert "welld001" in stderr and "wellv001" in stderr


def test_audiences_get_different_stories():
    assert records("demo", "--audience", "casual") != records("demo", "--audience", "expert")


def test_a_style_file_is_applied_and_a_bad_one_is_named(tmp_path):
    style = tmp_path / "style.toml"
    style.write_text('[names.ramim002]\nlabel = "Manny Ramírez"\nsurname = "Ramírez"')
    assert all(
        "Ramírez" in one["text"] and "Ramirez" not in one["text"] for one in records("demo", "--style", style)
    )
    style.write_text("colour = 1")
    assert "style.toml" in pnlg("demo", "--style", style, status=1).stderr


def test_a_broken_library_is_told_once(tmp_path, two_cities):
    (tmp_path / "planner").mkdir()
    (tmp_path / "planner" / "mine.plan").write_text("operator ???")
    result = pnlg("recap", *two_cities, "--library", tmp_path, status=1)
    assert (result.stdout, result.stderr.count("mine.plan:1")) == ("", 1)


def test_explain_shows_every_sentence_and_operator_of_the_recap():
    choice = (SAMPLE, "--game", "BOS200507020", "--perspective", "TOR")
    (story,), (explained,) = records("recap", *choice), records("explain", *choice)
    tree = pnlg("explain", *choice).stdout
    assert explained.pop("plan")["steps"] and explained["sentences"] == story["sentences"]
    assert all(part in tree for one in story["sentences"] for part in (one["text"], *one["operators"]))
    assert tree.count(NOTICE) == 1
