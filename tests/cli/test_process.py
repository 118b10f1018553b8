"""What only a real process shows: imports, signals, pipes, terminals and locales."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from importlib.metadata import version

import pytest

from tests.cli.running import COMMAND, NOTICE, SAMPLE, pnlg, write_games

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


@pytest.fixture
def batch(tmp_path):
    """A run on two workers, once it has printed a story. Its pipes end only when the workers have ended."""
    command = [*COMMAND, "recap", write_games(tmp_path / "games.EVA", 31), "--jobs", "2"]
    with subprocess.Popen(command, start_new_session=True, **PIPES) as process:
        assert "BOS200507010" in process.stdout.readline()
        yield process
        process.kill()


def test_version_names_the_distribution():
    assert pnlg("--version").stdout == f"perspective-nlg {version('perspective-nlg')}\n"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("recap",), "PATH"),
        (("recap", SAMPLE, "--format", "pdf"), "pdf"),
        (("recap", SAMPLE, "--length", "epic"), "epic"),
        (("recap", SAMPLE, "--length", "0"), "'0'"),
        (("recap", SAMPLE, "--audience", "kids"), "kids"),
        (("recap", SAMPLE, "--date", "July"), "July"),
        (("recap", SAMPLE, "--jobs", "0"), "--jobs"),
        (("recap", SAMPLE, "--domain", "curling"), "curling"),
        (("recap", SAMPLE, "--library", "nowhere"), "nowhere"),
        (("recap", SAMPLE, "--out", ""), "--out"),
        (("recap", SAMPLE, "--resume"), "--out"),
        (("demo", "--note", "1", " "), "note is empty"),
        (("demo", "--pin", "1", "--drop", "1"), "dropped"),
    ],
)
def test_wrong_usage_exits_with_2_and_names_the_fault(arguments, named):
    result = pnlg(*arguments, status=2)
    assert result.stdout == "" and named in result.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["recap", "--help"], ["recap"]])
def test_help_and_usage_errors_import_nothing_slow(arguments):
    stderr = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], *arguments], **PIPES).stderr
    imported = {line.rpartition("|")[2].strip() for line in stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"unified_planning", "owlready2", "rdflib", "pyoxigraph", "lark", "simplenlg"}


def test_the_demo_is_the_same_from_any_folder_hash_seed_and_locale(tmp_path):
    plain = {"PYTHONHASHSEED": "7", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = subprocess.run([*COMMAND, "demo"], cwd=tmp_path, env=os.environ | plain, **PIPES)
    assert (result.returncode, result.stderr, result.stdout) == (0, "", pnlg("demo").stdout)


@posix
def test_ctrl_c_ends_the_workers_without_a_traceback(batch):
    os.killpg(batch.pid, signal.SIGINT)
    stdout, stderr = batch.communicate(timeout=60)
    assert (batch.returncode, stderr) == (130, "Interrupted.\n")
    assert "BOS200507310" not in stdout


@posix
def test_a_second_ctrl_c_does_not_hang(batch):
    for _ in range(2):
        os.killpg(batch.pid, signal.SIGINT)
        time.sleep(0.01)
    assert "Traceback" not in batch.communicate(timeout=60)[1]
    assert batch.returncode in (130, -signal.SIGINT)


@posix
def test_a_killed_run_resumes_to_the_files_of_an_unbroken_one(tmp_path):
    command = ["recap", write_games(tmp_path / "games.EVA", 20), "--length", "flash", "--jobs", "2", "--out"]
    broken, unbroken = tmp_path / "broken", tmp_path / "unbroken"
    with subprocess.Popen([*COMMAND, *command, broken]) as process:
        while process.poll() is None and not (broken / "BOS200507040-home.txt").exists():
            time.sleep(0.001)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    said = subprocess.run([*COMMAND, *command, broken, "--resume"], check=True, **PIPES).stderr
    written, skipped = (int(line.split()[1]) for line in said.splitlines())
    assert 3 <= skipped < 20 and written == 3 * (20 - skipped)
    pnlg(*command, unbroken)
    ours, theirs = ({f.name: f.read_bytes() for f in one.glob("[!.]*")} for one in (broken, unbroken))
    assert (len(ours), ours) == (60, theirs)


def test_workers_that_are_not_forked_give_the_same_stories(tmp_path):
    arguments = ["recap", write_games(tmp_path / "games.EVA", 9), "--length", "flash", "--jobs", "2"]
    script = "import multiprocessing as m, perspective_nlg.cli as c; m.set_start_method('spawn'); c.main()"
    result = subprocess.run([sys.executable, "-c", script, *arguments], **PIPES)
    assert (result.returncode, result.stderr, result.stdout) == (0, "", pnlg(*arguments).stdout)


@posix
def test_a_closed_pipe_ends_the_run_in_silence(batch):
    batch.stdout.close()
    assert (batch.stderr.read(), batch.wait(60)) == ("", 141)


@posix
def test_workers_do_not_outlive_a_killed_parent(batch):
    batch.kill()
    stdout, _ = batch.communicate(timeout=60)
    assert NOTICE not in stdout


@posix
def test_progress_goes_to_a_terminal_and_not_into_the_output(tmp_path):
    ours, theirs = os.openpty()
    command = [*COMMAND, "box", write_games(tmp_path / "games.EVA", 3), "--format", "json"]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, check=True)
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        assert re.search(rb"games: 3 \([\d,.]+ a second\)", terminal.read(4096))
    assert len([json.loads(line) for line in result.stdout.splitlines()]) == 3
