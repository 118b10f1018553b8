import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from perspective_nlg import read
from perspective_nlg.baseball.game_json import to_json
from tests.cli.running import NOTICE, SAMPLE, pnlg, write_games

GAME, HDDL = ("--format", "game"), ("--format", "hddl")
MANUAL = Path(__file__).parents[2] / "docs/architecture.md"


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def test_one_game_goes_to_standard_output_and_is_the_same_when_read_again():
    text = pnlg("export", SAMPLE, *GAME).stdout
    assert json.loads(text) == json.loads(SAMPLE.read_text("utf-8"))


def test_games_go_to_a_file_each_and_give_the_same_box_scores(tmp_path):
    events, out = write_games(tmp_path / "games.EVA", 3), tmp_path / "new/out"
    assert "Wrote 3 files" in pnlg("export", events, *GAME, "--out", out).stderr
    assert names(out) == [f"{game.id}.json" for game in read(events)]
    assert pnlg("box", out).stdout == pnlg("box", events).stdout


def test_several_games_need_a_folder_or_a_filter(tmp_path):
    events = write_games(tmp_path / "games.EVA", 2)
    refused = pnlg("export", events, *GAME, status=2)
    assert "without --out needs exactly one game" in refused.stderr and not refused.stdout
    chosen = pnlg("export", events, *GAME, "--date", "2005-07-02").stdout
    assert json.loads(chosen)["game"]["date"] == "2005-07-02"


def test_a_bad_input_or_a_blocked_file_is_reported_and_the_rest_are_written(tmp_path):
    events, out = write_games(tmp_path / "games.EVA", 2), tmp_path / "out"
    blocked, written = (f"{game.id}.json" for game in read(events))
    (out / blocked).mkdir(parents=True)
    errors = pnlg("export", tmp_path / "missing", events, *GAME, "--out", out, status=1).stderr
    assert "missing" in errors and f"{blocked}: cannot be written" in errors and "Wrote 1 file in" in errors
    assert names(out) == [blocked, written]


def test_a_games_id_cannot_put_its_file_outside_the_folder(tmp_path):
    (tmp_path / "odd.json").write_text(to_json(replace(read(SAMPLE)[0], id="../up")), "utf-8")
    pnlg("export", tmp_path / "odd.json", *GAME, "--out", tmp_path / "out")
    assert names(tmp_path) == ["odd.json", "out"] and names(tmp_path / "out") == ["%2E.%2Fup.json"]


@pytest.mark.filterwarnings("ignore:.parseString. deprecated")
def test_hddl_gives_two_files_a_story_which_the_manuals_example_solves(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    pnlg("export", SAMPLE, *HDDL, "--perspective", "BOS", "--length", "flash", "--out", "plans")
    assert names(Path("plans")) == ["BOS200507020-home-domain.hddl", "BOS200507020-home-problem.hddl"]
    exec(re.search(r"```python\n(from unified_planning.*?)```", MANUAL.read_text("utf-8"), re.S)[1], {})
    problem = Path("plans/BOS200507020-home-problem.hddl").read_text("utf-8")
    assert f"a utility of {int(capsys.readouterr().out)}," in problem
    assert NOTICE in problem.replace("\n; ", " ")


def test_the_request_and_the_library_shape_the_problem(tmp_path):
    (tmp_path / "planner/baseball").mkdir(parents=True)
    (tmp_path / "planner/baseball/ours.plan").write_text(
        'operator ours for story()\n  "Ours."\n  nucleus opening()\n'
    )
    asked = ("--perspective", "home", "--length", "4444", "--note", "Ramirez:7", "Two words.")
    pnlg("export", SAMPLE, *HDDL, *asked, "--library", tmp_path, "--out", tmp_path / "out")
    domain, problem = (file.read_text("utf-8") for file in sorted((tmp_path / "out").iterdir()))
    assert "; Ours." in domain and "(when_ours)" in problem
    assert "(= (words_left) 4442)" in problem
    assert re.search(r"\(= \(pinned_.*ramirez-home-run\) 1000000\)", problem)


def test_a_story_that_cannot_be_told_gives_no_files(tmp_path):
    errors = pnlg(
        "export", SAMPLE, *HDDL, "--perspective", "home", "--length", 2, "--out", tmp_path, status=1
    ).stderr
    assert "no home story fits in 2 words" in errors and names(tmp_path) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Missing option '--format'"),
        (HDDL, "needs --out DIR"),
        ((*GAME, "--out", ""), "the folder's name is empty"),
        ((*GAME, "--length", "short"), "--format game takes no --length"),
        ((*GAME, "--domain", "soccer"), "--format game takes no --domain"),
        ((*HDDL, "--out", "out", "--length", "tiny"), "a length is flash"),
    ],
)
def test_wrong_usage_is_named(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in pnlg("export", SAMPLE, *arguments, status=2).stderr
