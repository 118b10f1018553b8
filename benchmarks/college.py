"""How many college games read to the runs and hits of their own rows of totals.

    python benchmarks/college.py ncaa-2014.tsv [development | held-out]

The halves are split by a hash of the game's id. The totals are summed here, apart from the reader.
"""

import csv
import re
import sys
import zlib
from collections import Counter, defaultdict
from pathlib import Path

from perspective_nlg.baseball.game import Side
from perspective_nlg.baseball.reading import read_games
from perspective_nlg.baseball.scorekeeping import keep_score
from perspective_nlg.errors import InputError

_HALVES = ("development", "held-out")


def stated_totals(path: Path) -> dict[str, Counter[tuple[Side, str]]]:
    totals: dict[str, Counter[tuple[Side, str]]] = defaultdict(Counter)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            for side, column in ((Side.AWAY, "visitors"), (Side.HOME, "home")):
                if found := re.match(r"R: (\d+) H: (\d+)", row[column]):
                    totals[row["game"]].update({(side, "runs"): int(found[1]), (side, "hits"): int(found[2])})
    return totals


def main(path: Path, half: str = "") -> None:
    totals = stated_totals(path)
    wanted = [key for key in totals if half in ("", _HALVES[zlib.crc32(key.encode()) % 2])]
    results: Counter[str] = Counter()
    for game in read_games([path], games=wanted):
        if isinstance(game, InputError):
            print(game)
            results["refused"] += 1
            continue
        card = keep_score(game)
        right = all(getattr(card.box(side), key) == value for (side, key), value in totals[game.id].items())
        results["right" if right else "silently wrong"] += 1
        results["with no batting order"] += game.out_of_turn
    kinds = ("right", "refused", "silently wrong", "with no batting order")
    print(f"{len(wanted)} games:", ", ".join(f"{results[kind]} {kind}" for kind in kinds))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
