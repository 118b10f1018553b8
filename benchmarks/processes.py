"""The time and memory that a process takes, with its workers."""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import psutil

Figure = TypeVar("Figure")

PNLG = (sys.executable, "-m", "perspective_nlg")


@dataclass(frozen=True, slots=True)
class Memory:
    """Megabytes. A page that processes share counts in each for `rss`, and once for `pss`, if it is known."""

    rss: float
    pss: float | None


@dataclass(frozen=True, slots=True)
class Cost:
    """Seconds, and any samples of memory, at even intervals."""

    wall: float
    cpu: float
    memory: Sequence[Memory] = ()


def peak(samples: Sequence[Memory]) -> Memory:
    return Memory(max(one.rss for one in samples), max(one.pss or 0 for one in samples) or None)


def timed(work: Callable[[], object], cpu: Callable[[], float] = time.process_time) -> Cost:
    spent, start = cpu(), time.perf_counter()
    work()
    return Cost(time.perf_counter() - start, cpu() - spent)


def run(*command: str | Path, status: int = 0, cache: Path | None = None, every: float | None = None) -> Cost:
    """A new process, which must end with `status`. Its memory is sampled `every` so many seconds."""
    environment = os.environ | ({"PNLG_CACHE": str(cache)} if cache else {})
    samples: list[Memory] = []
    with tempfile.TemporaryFile("w+") as said:

        def work() -> None:
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=said, env=environment) as child:
                while child.returncode is None:
                    if every:
                        samples.append(memory_of(child.pid))
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(every)
            if child.returncode != status:
                said.seek(0)
                line = shlex.join(map(str, command))[:400]
                raise RuntimeError(f"{line} ended with status {child.returncode}:\n{said.read()}")

        cost = timed(work, lambda: sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]))
    return Cost(cost.wall, cost.cpu, samples)


def memory_of(pid: int) -> Memory:
    found = _of_tree(pid, lambda process: process.memory_full_info())
    pss = sum(getattr(one, "pss", 0) for one in found)
    return Memory(sum(one.rss for one in found) / 1e6, pss / 1e6 or None)


def cpu_of(pid: int) -> float:
    """The CPU seconds so far of a process that is still running."""
    return float(sum(_of_tree(pid, lambda process: sum(process.cpu_times()[:4]))))


def _of_tree(pid: int, ask: Callable[[psutil.Process], Figure]) -> list[Figure]:
    root, found = psutil.Process(pid), []
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):  # It has just ended.
            found.append(ask(process))
    return found
