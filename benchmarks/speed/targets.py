"""The project's targets for speed, each with what is measured now."""

import functools
import heapq
import multiprocessing
import statistics
import sys
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from operator import attrgetter

from benchmarks.processes import PNLG, Cost, run
from benchmarks.speed.bare import Bare
from benchmarks.speed.corpus import Corpus, year_of
from benchmarks.speed.server import serving
from benchmarks.speed.steps import profile
from benchmarks.tables import Row
from perspective_nlg import Request, cli, read, recap, render
from perspective_nlg.checking import load_domain
from perspective_nlg.writer import Writer

HEADER = "work", "measured", "target", "met", "detail"
RUNS = 5
SERVED_GAMES = 8
PLANNING = ("candidates", "pose", "solve")
#: pyretrosheet downloads a season whose files it does not find. With that method gone, it fails instead.
PYRETROSHEET = """
import sys, pyretrosheet
del pyretrosheet.retrosheet.RetrosheetClient.get_zip_archive_of_years_play_by_play_data
assert len(pyretrosheet.load_games(int(sys.argv[1]), sys.argv[2])) >= int(sys.argv[3])
"""


@dataclass(frozen=True, slots=True)
class Result:
    """A time must be at most its target. A ratio, which has no unit, must be at least that."""

    work: str
    measured: float
    target: float
    unit: str
    detail: str

    def row(self) -> Row:
        met = self.measured <= self.target if self.unit else self.measured >= self.target
        measured = f"{self.measured:.{0 if self.unit.startswith('ms') else 2}f} {self.unit}".strip()
        target = f"{self.target:g} {self.unit}" if self.unit else f"at least {self.target:g}"
        return self.work, measured, target, "yes" if met else "**no**", self.detail


def recaps(corpus: Corpus) -> Iterator[Result]:
    """Each interface has a new process, since the command changes how garbage is collected."""
    for as_command in (False, True):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            yield from process.submit(_recaps, corpus, as_command).result()


def _recaps(corpus: Corpus, as_command: bool) -> list[Result]:
    """After each game, the bare loop writes as many words, so that a busy machine slows both alike."""
    if as_command and cli.main.callback:
        cli.main.callback()
    sample, bare = corpus.sample(), Bare(corpus.seed)
    bare.write(len(render(recap(sample.warm_up)).split()))
    spent, bare_spent, words, bare_words = [], 0.0, 0, 0
    for game in sample.games:
        start = time.process_time()
        render(stories := recap(game))
        spent.append(time.process_time() - start + sample.reading)
        words += (written := sum(len(story.text.split()) for story in stories))
        start = time.process_time()
        bare_words += bare.write(written)
        bare_spent += time.process_time() - start
    ours, theirs = words / sum(spent), bare_words / bare_spent
    how = "with the command's gc settings" if as_command else "Python API"
    spread = f"mean of {len(spent)} games; median {statistics.median(spent) * 1e3:.0f}, "
    spread += f"worst {max(spent) * 1e3:.0f}; {words / len(spent):.0f} words a game"
    rates = f"{ours:,.0f} against {theirs:,.0f} a CPU second"
    return [
        Result(f"three standard recaps, {how}", statistics.fmean(spent) * 1e3, 180, "ms CPU", spread),
        Result(f"words a second over bare SimpleNLG, {how}", ours / theirs, 0.35, "", rates),
    ]


def box(corpus: Corpus) -> Iterator[Result]:
    """Both read the same unzipped files, in a new process."""
    folder, games = corpus.fresh(), len(corpus.logged(corpus.year))
    with zipfile.ZipFile(corpus.season) as archive:
        archive.extractall(folder)
    theirs = run(sys.executable, "-c", PYRETROSHEET, str(corpus.year), folder, str(games))
    ours = run(*PNLG, "box", folder, cache=corpus.fresh())
    for clock, one, other in (("wall", ours.wall, theirs.wall), ("CPU", ours.cpu, theirs.cpu)):
        detail = f"{one:.1f} s against {other:.1f} s for {games:,} games"
        yield Result(
            f"a season's box scores, times as fast as pyretrosheet, {clock}", other / one, 2, "", detail
        )


def starts(corpus: Corpus) -> Iterator[Result]:
    """The first run of each is not counted: it fills the cache, and the system's."""
    (game,) = corpus.chosen(1)
    commands: dict[str, tuple[float, Callable[[], Cost]]] = {
        "`pnlg demo`, empty cache": (2.5, lambda: run(*PNLG, "demo", cache=corpus.fresh())),
        "`pnlg demo`, used cache": (2.5, lambda: run(*PNLG, "demo")),
        "one game of a zip, the second time": (3, lambda: run(*PNLG, "recap", corpus.season, "--game", game)),
        "`pnlg --help`": (0.3, lambda: run(*PNLG, "--help")),
        "a usage error": (0.3, lambda: run(*PNLG, "recap", corpus.season, "--format", "none", status=2)),
    }
    for work, (target, command) in commands.items():
        first, *costs = (command() for _ in range(1 + RUNS))
        cpu = statistics.median(one.cpu for one in costs)
        detail = f"median of {RUNS} new processes; {cpu:.2f} s CPU; the first took {first.wall:.2f} s"
        yield Result(work, statistics.median(one.wall for one in costs), target, "s", detail)


def workbench(corpus: Corpus) -> Iterator[Result]:
    """The page opens a game, shows its three stories, and asks for all three again at each change."""
    changes: dict[str, tuple[object, ...]] = {"seed": (1, 2, 3), "length": ("flash", "short", "long")}
    costs: dict[str, list[Cost]] = {field: [] for field in changes}
    with serving(corpus.season) as server:
        for game in corpus.chosen(SERVED_GAMES):
            server.open(game)
            server.post(game, "recaps")
            for field, values in changes.items():
                for value in values:
                    ask = functools.partial(server.post, game, "recaps", **{field: value})
                    costs[field].append(server.timed(ask))
    for field, found in costs.items():
        waits, cpu = [one.wall * 1e3 for one in found], statistics.fmean(one.cpu for one in found) * 1e3
        detail = f"mean of {len(waits)} changes in {SERVED_GAMES} games; {cpu:.0f} ms CPU; "
        detail += f"median {statistics.median(waits):.0f}, worst {max(waits):.0f}"
        yield Result(f"a workbench change of {field}", statistics.fmean(waits), 200, "ms", detail)


def planning(corpus: Corpus) -> Iterator[Result]:
    """The corpus's two longest and two highest-scoring games, with season figures. Replanning counts."""
    logs = [one for year in corpus.years() for one in corpus.logged(year)]
    wildest = [one for key in ("outs", "runs") for one in heapq.nlargest(2, logs, attrgetter(key))]
    writer = Writer(load_domain("baseball"))
    for logged in dict.fromkeys(wildest):
        (game,) = read(corpus.events(year_of(logged.id)), game=logged.id)
        profile(writer, game, Request("neutral", "flash"))
        spent = {}
        for length in ("standard", "long"):
            for side in ("neutral", "home", "away"):
                times = profile(writer, game, Request(side, length))
                spent[f"{length} {side}"] = sum(times[step] for step in PLANNING) / 1e6
        work = (
            f"planning the slowest story of {logged.id}: {-(-logged.outs // 6)} innings, {logged.runs} runs"
        )
        detail = ", ".join(f"{story} {one:.0f}" for story, one in spent.items())
        yield Result(work, max(spent.values()), 1000, "ms CPU", detail)


def rows(corpus: Corpus, match: str) -> Iterator[Row]:
    for measure in (recaps, box, starts, workbench, planning):
        if match in measure.__name__:
            yield from map(Result.row, measure(corpus))
