import sys

import pytest

from benchmarks.processes import Cost, Memory, peak, run
from benchmarks.scale import figures

WORKER = "import time; held = b'x' * 100_000_000; time.sleep(0.5)"


def test_memory_includes_the_workers_of_a_process():
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {WORKER!r}])"
    assert peak(run(sys.executable, "-c", parent, every=0.02).memory).rss > 100


def test_a_command_that_fails_is_not_timed_as_if_it_worked():
    with pytest.raises(RuntimeError, match="status 1:\nout of order"):
        run(sys.executable, "-c", "raise SystemExit('out of order')")


def test_memory_that_grows_shows_in_the_last_tenth():
    found = figures(3, Cost(1, 1, [Memory(rss, None) for rss in range(1, 101)]))
    assert [found[f"RSS, {part} tenth, MB"] for part in ("first", "middle", "last")] == [10, 55, 100]
