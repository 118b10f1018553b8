"""A batch on Dask, whose workers share no memory, input or working folder with the caller."""

import os
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import perspective_nlg as pnlg
from tests.cli.running import write_games

FLASH = pnlg.Request(length="flash")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": folder}
    with LocalCluster(n_workers=2, threads_per_worker=2, **settings) as cluster, Client(cluster) as client:
        client.run(os.chdir, folder)
        yield client


@pytest.fixture
def games(tmp_path, monkeypatch):
    """A path that the workers cannot open."""
    monkeypatch.chdir(tmp_path)
    return write_games(tmp_path / "games.EVA", 10).name


def test_a_cluster_writes_the_stories_of_one_process(client, games):
    assert not any(client.run(os.path.exists, games).values())
    spread = list(pnlg.recap_batch(games, FLASH, executor=client.get_executor()))
    assert (len(spread), spread) == (30, pnlg.recap(games, length="flash"))


def test_a_cluster_fills_a_folder_that_only_the_caller_has(client, games, tmp_path):
    saved = pnlg.save_recaps(games, "out", FLASH, executor=client.get_executor(pure=False))
    assert saved.files == len(list(tmp_path.glob("out/*.txt"))) == 30


def test_a_worker_that_lacks_the_library_or_has_another_ends_the_batch(client, games, tmp_path):
    theirs = Path(client.submit(os.getcwd).result())
    for home, remark in ((tmp_path, "# ours\n"), (theirs, "# theirs\n")):
        (home / "mine/planner").mkdir(parents=True)
        (home / "mine/planner/mine.plan").write_text(remark)
        with pytest.raises(pnlg.UsageError, match=r"does not find the library .*\(mine\)"):
            next(pnlg.recap_batch(games, FLASH, library="mine", executor=client.get_executor()))
    (theirs / "mine/planner/mine.plan").write_text("# ours\n")
    options = {"library": "mine", "game": "BOS200507010", "executor": client.get_executor(pure=False)}
    assert [type(one) for one in pnlg.recap_batch(games, FLASH, **options)] == [pnlg.Story] * 3
