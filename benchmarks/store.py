"""Loads seasons into a store, times the named queries, and checks team totals against the game logs.

    python -m benchmarks.store RETROSHEET 2005
    python -m benchmarks.store RETROSHEET 2009 2010 2011 2012 2013 2014 2015 2016 2017 2018

RETROSHEET holds YEAReve.zip and glYEAR.zip. With several years, the first is also loaded alone, to compare.
`--days N` takes only each season's first N days of play.
"""

import argparse
import csv
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from benchmarks.processes import PNLG, Cost, peak, run
from perspective_nlg.api.queries import named_queries
from perspective_nlg.api.stores import open_store
from perspective_nlg.knowledge.store import Store

Totals = Counter[tuple[int, str, str]]
_FIGURES = ("games", "wins", "runs", "homeRuns")


def game_logs(folder: Path, year: int, days: int | None) -> list[list[str]]:
    with zipfile.ZipFile(folder / f"gl{year}.zip") as archive:
        rows = list(csv.reader(archive.read(archive.namelist()[0]).decode("latin-1").splitlines()))
    kept = sorted({row[0] for row in rows})[:days]
    return [row for row in rows if row[0] in kept]


def game_id(row: list[str]) -> str:
    return row[6] + row[0] + row[1]


def season_arguments(folder: Path, years: list[int], days: int | None) -> list[str]:
    """What to give `pnlg` for these seasons, or for the first `days` days of each."""
    games = [f"--game={game_id(row)}" for year in years if days for row in game_logs(folder, year, days)]
    return [*(str(folder / f"{year}eve.zip") for year in years), *games]


def logged_totals(rows: Iterable[list[str]]) -> Totals:
    totals = Totals()
    for row in rows:
        for team, runs, against, homers in ((3, 9, 10, 25), (6, 10, 9, 53)):
            figures = 1, int(row[runs]) > int(row[against]), int(row[runs]), int(row[homers])
            for name, figure in zip(_FIGURES, figures, strict=True):
                totals[int(row[0][:4]), row[team], name] += figure
    return totals


def queried_totals(store: Store) -> Totals:
    rows = list(store.query(named_queries()["team-totals"].text))
    return Totals(
        {(int(str(r["year"])), str(r["team"]), name): int(str(r[name])) for r in rows for name in _FIGURES}
    )


def _load(folder: Path, years: list[int], days: int | None, store: Path) -> Cost:
    games = season_arguments(folder, years, days)
    cost = run(*PNLG, "load", "--jobs", "2", "--store", store, *games, every=0.5)
    size = sum(file.stat().st_size for file in store.rglob("*"))
    print(
        f"{years}: {cost.cpu:.0f} s CPU, {cost.wall:.0f} s wall, {peak(cost.memory).rss:.0f} MB, "
        f"{size / 1e6:.0f} MB on disk"
    )
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("years", type=int, nargs="+")
    parser.add_argument("--days", type=int)
    parser.add_argument("--keep", type=Path, help="a new folder to leave the store in")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        path = asked.keep or Path(scratch, "all")
        whole = _load(asked.folder, asked.years, asked.days, path)
        if len(asked.years) > 1:
            one = _load(asked.folder, asked.years[:1], asked.days, Path(scratch, "one"))
            cpu, wall = whole.cpu / one.cpu, whole.wall / one.wall
            print(f"all against the first: {cpu:.1f} times the CPU, {wall:.1f} the wall")
        with open_store(path) as store:
            for name, query in named_queries().items():
                start, clock = time.process_time(), time.monotonic()
                rows = len(store.query(query.text))
                cpu, wall = time.process_time() - start, time.monotonic() - clock
                print(f"{name:22} {rows:5} rows, {cpu:.2f} s CPU, {wall:.2f} s wall")
            found = queried_totals(store)
    logged = logged_totals(row for year in asked.years for row in game_logs(asked.folder, year, asked.days))
    wrong = {key: (found[key], logged[key]) for key in {*found, *logged} if found[key] != logged[key]}
    print(f"{len(logged)} team totals in the game logs; {len(wrong)} differ", *wrong.items())
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
