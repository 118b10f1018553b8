"""Writes the recaps of the first season alone and of all the seasons, and compares time and memory.

    python -m benchmarks.scale CORPUS 2009 2010 2011 2012 2013 2014 2015 2016 2017 2018

CORPUS holds retrosheet/. Each run starts with an empty cache, and memory is summed over its processes.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.processes import PNLG, Cost, peak, run
from benchmarks.store import season_arguments
from benchmarks.tables import Row, print_table

SAMPLE_SECONDS = 1


def figures(stories: int, cost: Cost) -> dict[str, float]:
    """The first tenth includes starting up, so memory is level if the last tenth is like the middle one."""
    found = {"stories": stories, "wall, s": cost.wall, "CPU, s": cost.cpu}
    samples, tenth = cost.memory, max(len(cost.memory) // 10, 1)
    parts = {
        "peak": samples,
        "first tenth": samples[:tenth],
        "middle tenth": samples[(len(samples) - tenth) // 2 :][:tenth],
        "last tenth": samples[-tenth:],
    }
    if peak(samples).pss:
        found |= {f"PSS, {name}, MB": peak(part).pss or 0 for name, part in parts.items()}
    return found | {f"RSS, {name}, MB": peak(part).rss for name, part in parts.items()}


def _recap(folder: Path, years: list[int], days: int | None) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        out, games = Path(scratch, "out"), season_arguments(folder, years, days)
        cost = run(*PNLG, "recap", *games, "--out", out, cache=Path(scratch, "cache"), every=SAMPLE_SECONDS)
        return figures(sum(1 for _ in out.glob("*.txt")), cost)


def _compared(first: dict[str, float], whole: dict[str, float]) -> Iterator[Row]:
    for name, one in first.items():
        yield name, f"{one:,.0f}", f"{whole[name]:,.0f}", f"{whole[name] / one:.2f}" if one else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("years", type=int, nargs="+")
    parser.add_argument("--days", type=int, help="write only each season's first N days of play", metavar="N")
    asked = parser.parse_args()
    folder, years = asked.corpus / "retrosheet", asked.years
    first = _recap(folder, years[:1], asked.days)
    print_table(str(years[0]), ("figure", "measured"), ((name, f"{one:,.0f}") for name, one in first.items()))
    if len(years) > 1:
        header = "figure", str(years[0]), f"{len(years)} seasons", "ratio"
        print_table("All against the first", header, _compared(first, _recap(folder, years, asked.days)))


if __name__ == "__main__":
    main()
