"""The CPU time of each step of three recaps of a game, warm."""

import functools
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from benchmarks.speed.corpus import Corpus
from benchmarks.tables import Row
from perspective_nlg import Game, Request, render
from perspective_nlg.baseball.subjects import GameSubject
from perspective_nlg.checking import load_domain
from perspective_nlg.planning.candidates import Candidates
from perspective_nlg.planning.engine import StoryPlanner
from perspective_nlg.planning.planner import Planner
from perspective_nlg.realization.realizer import Realizer
from perspective_nlg.writer import Writer

HEADER = "step", "mean, CPU ms", "median", "worst"
STEPS = ("read", "facts", "infer", "candidates", "pose", "solve", "realise", "publish", "other")
#: Where the real writer is timed. What is left of `Planner.plan` is posing the problem and reading the plan.
PROBES = (
    (GameSubject, "facts", "facts"),
    (Writer, "know", "infer"),
    (Candidates, "achieve", "candidates"),
    (Planner, "plan", "pose"),
    (StoryPlanner, "solve", "solve"),
    (Realizer, "headline", "realise"),
    (Realizer, "sentences", "realise"),
)


class Stopwatch:
    """Charges CPU time to the innermost step that is running."""

    def __init__(self) -> None:
        self.nanoseconds: Counter[str] = Counter()
        self._step, self._since = "", 0

    def timed(self, step: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def run(*arguments: Any, **keywords: Any) -> Any:
            outer = self._switch(step)
            try:
                return function(*arguments, **keywords)
            finally:
                self._switch(outer)

        return run

    @contextmanager
    def probing(self) -> Iterator[None]:
        with ExitStack() as stack:
            for owner, name, step in PROBES:
                stack.enter_context(patch.object(owner, name, self.timed(step, getattr(owner, name))))
            yield

    def _switch(self, step: str) -> str:
        outer = self._step
        if step != outer:
            now = time.process_time_ns()
            if outer:
                self.nanoseconds[outer] += now - self._since
            self._step, self._since = step, now
        return outer


def profile(writer: Writer, game: Game, request: Request) -> Counter[str]:
    """Nanoseconds by step."""
    watch = Stopwatch()
    with watch.probing():
        stories = watch.timed("other", writer.stories)(GameSubject(game), request)
    watch.timed("publish", render)(stories)
    return watch.nanoseconds


def rows(corpus: Corpus) -> Iterator[Row]:
    """Reading is the mean over the season. Garbage is collected as for a caller of the Python API."""
    writer, sample = Writer(load_domain("baseball")), corpus.sample()
    for game in sample.warm_up:
        profile(writer, game, Request())
    reading = Counter(read=round(sample.reading * 1e9))
    games = [profile(writer, game, Request()) + reading for game in sample.games]
    times = {step: [one[step] for one in games] for step in STEPS}
    for step, spent in (times | {f"all, over {len(games)} games": [one.total() for one in games]}).items():
        yield step, *(f"{summary(spent) / 1e6:.1f}" for summary in (statistics.fmean, statistics.median, max))
