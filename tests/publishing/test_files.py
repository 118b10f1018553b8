import errno
from pathlib import Path

import pytest

from perspective_nlg import PnlgError, render, save
from tests.publishing.stories import story


def test_a_story_is_saved_under_its_game_and_perspective(tmp_path):
    path = save(story(), tmp_path / "new" / "folder", "markdown", box=True)
    assert list(path.parent.iterdir()) == [tmp_path / "new" / "folder" / "G1-home.md"]
    assert path.read_text("utf-8") == render(story(), "markdown", box=True)


def test_no_id_leaves_the_folder_hides_its_file_or_takes_anothers_name(tmp_path):
    ids = ["../up", f"{tmp_path}/root", "a/b", "a_b", "a%2Fb", "a\\b", ".hidden", "-rf", "nul\0", "C:x", ""]
    paths = {save(story(game=one), tmp_path / "out") for one in ids}
    assert len(paths) == len(ids)
    assert paths == {path for path in tmp_path.rglob("*") if path.is_file()}
    assert all(path.parent.name == "out" and path.name[0] not in ".-" for path in paths)


def test_a_full_disk_leaves_the_old_file_whole_and_nothing_else(tmp_path, monkeypatch):
    path = save(story(), tmp_path)
    before = path.read_bytes()

    def half_written(self, *_, **__):
        with open(self, "wb") as file:
            file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "open", half_written)
    with pytest.raises(PnlgError, match=r"G1-home\.txt: cannot be written: No space"):
        save(story(headline="Corrected"), tmp_path)
    monkeypatch.undo()
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)
