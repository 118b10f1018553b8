import os
import time

import msgspec
import pytest

import perspective_nlg as pnlg
from perspective_nlg import Request, Saved, Style
from perspective_nlg.api import folders
from perspective_nlg.baseball.subjects import GameSubject
from perspective_nlg.publishing import files, journal
from tests.cli.running import write_games

FLASH = Request(length="flash")
HOME = "BOS200507010-home.txt"


@pytest.fixture
def games(tmp_path):
    return list(pnlg.read(write_games(tmp_path / "games.EVA", 2)))


@pytest.fixture
def out(tmp_path, games):
    """A folder that a run without `resume` has filled."""
    assert pnlg.save_recaps(games, tmp_path / "out", FLASH) == Saved(files=6)
    return tmp_path / "out"


def resume(source, folder, request=FLASH, **options):
    return pnlg.save_recaps(source, folder, request, resume=True, **options)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("[!.]*")}


def corrected(game):
    return msgspec.structs.replace(game, notice="Corrected.")


def test_the_files_are_those_that_save_writes(tmp_path, games, out):
    for story in pnlg.recap(games, length="flash"):
        pnlg.save(story, tmp_path / "singly")
    assert contents(out) == contents(tmp_path / "singly")


def test_a_game_that_is_done_is_not_even_analysed(games, out, monkeypatch):
    monkeypatch.delattr(GameSubject, "facts")
    assert resume(games, out) == Saved(files=0, skipped=2)


def test_without_resume_nothing_is_skipped(games, out):
    assert pnlg.save_recaps(games, out, FLASH) == Saved(files=6)


@pytest.mark.parametrize("harm", [os.remove, lambda file: file.write_text("cut sh")])
def test_a_game_with_a_missing_or_altered_file_is_written_again(games, out, harm):
    before = contents(out)
    harm(out / HOME)
    assert (resume(games, out), contents(out)) == (Saved(files=3, skipped=1), before)


@pytest.mark.parametrize(
    "other",
    [
        {"request": Request(length="short")},
        {"request": Request(length="flash", seed=1)},
        {"request": Request(length="flash", style=Style(figures_from=0))},
        {"format": "html"},
        {"box": True},
    ],
)
def test_other_options_skip_nothing(games, out, other):
    assert resume(games[0], out, **other) == Saved(files=3)


def test_files_that_another_run_has_overwritten_are_written_again(games, out):
    before, old = contents(out), (out / journal.NAME).read_bytes()
    pnlg.save_recaps(games[0], out, Request("home", "flash"), box=True)
    (out / journal.NAME).write_bytes(old)
    assert (resume(games, out), contents(out)) == (Saved(files=3, skipped=1), before)


def test_an_edited_library_or_program_skips_nothing(tmp_path, games, out, monkeypatch):
    (library := tmp_path / "mine" / "planner").mkdir(parents=True)
    for remark, expected in (("# one", Saved(3)), ("# one", Saved(0, 1)), ("# two", Saved(3))):
        (library / "mine.plan").write_text(remark + "\n")
        assert resume(games[0], out, library=library.parent) == expected
    monkeypatch.setattr(folders, "_program", lambda: "another")
    assert resume(games[0], out, library=library.parent) == Saved(3)


def test_a_game_whose_data_has_changed_is_written_again(games, out):
    assert resume([corrected(games[0]), games[1]], out) == Saved(files=3, skipped=1)
    assert "Corrected." in (out / HOME).read_text("utf-8")


def test_of_two_versions_of_a_game_the_later_still_wins(games, out):
    before = contents(out)
    resume([corrected(games[0]), games[0], *[games[1]] * 8], out, jobs=2)
    assert contents(out) == before


def test_a_game_with_a_story_or_file_that_failed_is_tried_again(tmp_path, games):
    (tmp_path / HOME).mkdir()
    for _ in range(2):
        errors = []
        assert resume(games[0], tmp_path, on_error=errors.append) == Saved(files=2)
        assert resume(games[1], tmp_path, Request(length=2), on_error=errors.append) == Saved()
        assert len(errors) == 4


def test_games_without_the_team_are_no_error_when_the_rest_are_done(tmp_path, games):
    both = [*pnlg.read(write_games(tmp_path / "other.EVA", 1, home="NYA")), games[0]]
    assert [resume(both, tmp_path, Request("NYA", "flash")) for _ in range(2)] == [Saved(1), Saved(0, 1)]


def test_a_damaged_journal_costs_only_its_damaged_lines_and_does_not_grow(games, out):
    first, second = (file := out / journal.NAME).read_bytes().splitlines(keepends=True)
    file.write_bytes(b'\xff\0\n["\xff"]\n{}\n' + first * 3 + second[:40])
    assert [resume(games, out) for _ in range(2)] == [Saved(3, 1), Saved(0, 2)]
    assert file.read_bytes() == first + second
    file.unlink()
    assert resume(games, out) == Saved(files=6)


def test_a_store_resumes_and_sees_a_game_that_is_loaded_again(tmp_path, games):
    store, out = pnlg.Stored(tmp_path / "store"), tmp_path / "out"
    pnlg.load(games, store.folder)
    assert resume(store, out) == Saved(files=6)
    pnlg.load(corrected(games[0]), store.folder)
    assert resume(store, out) == Saved(files=3, skipped=1)


def test_only_abandoned_drafts_are_cleared_away(games, out):
    old, recent, foreign = (out / f".{name}.part" for name in ("a" * 32, "b" * 32, "download"))
    for file, age in ((old, files.ABANDONED + 1), (recent, 0), (foreign, files.ABANDONED + 1)):
        file.touch()
        os.utime(file, (time.time() - age,) * 2)
    resume(games, out)
    assert set(out.glob(".*.part")) == {recent, foreign}
