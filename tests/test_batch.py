import itertools
import multiprocessing
import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from perspective_nlg import InputError, PnlgError, UsageError, batch

MANY = [str(number) for number in range(30)]


@dataclass(frozen=True)
class Job:
    id: str


def work(job):
    match job.id:
        case "bad":
            raise InputError("a fourth out", "file.EVA", 12, job.id)
        case "bug":
            raise KeyError("oops")
        case "fatal":
            os._exit(9)
        case "0":
            time.sleep(0.05)
    return job.id


def process(_):
    return os.getpid()


def run(ids, work=work, **options):
    return list(batch.run(work, map(Job, ids), **options))


@pytest.mark.parametrize("jobs", [1, 2, 5, None])
def test_results_come_in_the_order_of_the_input(jobs):
    assert run(MANY, jobs=jobs) == MANY


def test_a_handful_is_done_in_this_process_and_more_in_others():
    assert set(run(MANY[: batch.HANDFUL], process, jobs=2)) == {os.getpid()}
    assert os.getpid() not in run(MANY, process, jobs=2)


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_any_executor_serves_and_is_left_open(kind):
    with kind(2) as executor:
        assert run(MANY, executor=executor) == MANY
        assert executor.submit(abs, -1).result() == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_subject_or_a_bug_costs_only_that_subject(jobs):
    bad, bug, *rest = run(["bad", "bug", *MANY], jobs=jobs)
    assert (str(bad), rest) == ("file.EVA:12: bad: a fourth out", MANY)
    assert str(bug) == "bug: internal error: KeyError: 'oops'"
    assert "Traceback" in bug.__notes__[0]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_readers_error_keeps_its_place(jobs):
    error = InputError("cut short")
    results = list(batch.run(work, [*map(Job, MANY), error, Job("last")], jobs=jobs))
    assert results == [*MANY, error, "last"]


def test_a_dead_worker_costs_only_the_subject_that_killed_it():
    ids = [*MANY[:5], "fatal", *MANY, "fatal", "last"]
    results = run(ids, jobs=2)
    died = "fatal: the process that was working on it died"
    assert list(map(str, results)) == [died if one == "fatal" else one for one in ids]
    assert not multiprocessing.active_children()


def test_the_work_goes_on_when_a_borrowed_executor_breaks():
    with ProcessPoolExecutor(2) as executor:
        first, *rest = run(["fatal", *MANY], executor=executor, jobs=2)
    assert isinstance(first, PnlgError)
    assert rest == MANY


def test_an_endless_input_is_read_only_a_little_ahead_and_closing_ends_the_workers():
    counter = itertools.count()
    results = batch.run(work, (Job(str(number)) for number in counter), jobs=2)
    assert list(itertools.islice(results, 30)) == MANY
    results.close()
    assert next(counter) <= 30 + 2 * batch.AHEAD
    assert not multiprocessing.active_children()


def test_an_executor_is_kept_busy_whatever_the_cores_here(monkeypatch):
    monkeypatch.setattr(batch, "cores", lambda: 1)
    together = threading.Barrier(len(MANY), timeout=30)
    with ThreadPoolExecutor(len(MANY)) as executor:
        assert set(run(MANY, lambda _: together.wait(), executor=executor)) == set(range(len(MANY)))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_known_result_keeps_its_place(jobs):
    subjects = [*map(Job, MANY), batch.Done("known"), Job("last")]
    assert list(batch.run(work, subjects, jobs=jobs)) == [*MANY, "known", "last"]


def test_no_jobs_is_wrong_usage():
    with pytest.raises(UsageError):
        run(MANY, jobs=0)
