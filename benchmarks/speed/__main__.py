"""Times every feature, and prints a Markdown table for each section.

    python -m benchmarks.speed CORPUS

CORPUS holds retrosheet/, statsapi/, college/, recaps/, soccer/, elections/ and news/. The user's cache is
not touched. A case that fails ends the run. `benchmarks.scale` times whole seasons of recaps.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks.speed import features, steps, targets
from benchmarks.speed.corpus import Corpus
from benchmarks.tables import print_table

SECTIONS = ("targets", "steps", "features")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS, help="the sections to run")
    parser.add_argument("--match", default="", metavar="TEXT", help="only the targets and features so named")
    parser.add_argument("--year", type=int, default=2023, help="the season (default 2023)")
    parser.add_argument("--games", type=int, default=200, help="the size of the sample (default 200)")
    parser.add_argument("--seed", type=int, default=0, help="chooses the games (default 0)")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Corpus(asked.corpus, asked.year, asked.games, asked.seed, Path(scratch))
        if not corpus.season.is_file():
            parser.error(f"there is no {corpus.season}")
        os.environ["PNLG_CACHE"] = str(corpus.fresh())
        tables = {
            "targets": (targets.HEADER, targets.rows(corpus, asked.match)),
            "steps": (steps.HEADER, steps.rows(corpus)),
            "features": (features.HEADER, features.rows(corpus, asked.match)),
        }
        for name in asked.only:
            print_table(name.capitalize(), *tables[name])


if __name__ == "__main__":
    main()
