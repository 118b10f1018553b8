"""Fit the win-probability table, or check its calibration on seasons that it has not seen.

python benchmarks/win_probability.py fit 2005eve.zip 2006eve.zip ...
python benchmarks/win_probability.py check 2023eve.zip
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean

from perspective_nlg.baseball.game import Half, Side
from perspective_nlg.baseball.reading import read_scorecards
from perspective_nlg.baseball.scorecard import Scorecard
from perspective_nlg.baseball.win_probability import TABLE, Model, Table, chances, state_of

MOST_RUNS = 12
RARE_STEP = 0.002


def cards(paths: list[str]) -> Iterator[Scorecard]:
    return (card for card in read_scorecards(paths) if isinstance(card, Scorecard))


def distribution(counts: Counter[int]) -> list[float]:
    """Observed shares, with a geometric tail from where the counts grow thin."""
    weights: list[float] = []
    for runs in range(MOST_RUNS + 1):
        thin = runs > 4 and counts[runs] < 30
        weights.append(weights[-1] * 0.42 if thin else counts[runs] + 0.5)
    return [float(f"{weight / sum(weights):.4g}") for weight in weights]


def fit(paths: list[str]) -> None:
    runs: dict[tuple[Side, str], Counter[int]] = defaultdict(Counter)
    steps: dict[str, Counter[tuple[str, int]]] = defaultdict(Counter)
    moments: Counter[tuple[int, Half, str, int]] = Counter()
    years, games = set(), 0
    for card in cards(paths):
        games += 1
        years.add(card.game.date.year if card.game.date else 0)
        for half in card.half_innings:
            left = max(card.game.scheduled_innings - half.inning, -1)
            # A half-inning that a run can end would understate the scoring.
            whole = half.plays[-1].after.outs == 3 and (left > 0 or half.half is Half.TOP)
            to_come = half.runs
            for play in half.plays:
                state = state_of(play.before)
                moments[left, half.half, state, play.before.home - play.before.away] += 1
                if whole:
                    runs[half.batting, state][to_come] += 1
                    steps[state][state_of(play.after), play.runs] += 1
                to_come -= play.runs
    states = sorted(steps)
    table = Table(
        about=f"Fitted on {games} games of {', '.join(map(str, sorted(years)))}. Data: www.retrosheet.org.",
        swing=1.0,
        runs={side: {state: distribution(runs[side, state]) for state in states} for side in Side},
        steps={
            state: [
                (to, scored, round(count / steps[state].total(), 4))
                for (to, scored), count in steps[state].most_common()
                if count >= RARE_STEP * steps[state].total()
            ]
            for state in states
        },
    )
    model = Model(table, Side.HOME, automatic_runner=False)
    swing = sum(count * model.swing(*moment) for moment, count in moments.items()) / moments.total()
    sides = ",\n".join(f'"{side}": {by_line(table.runs[side])}' for side in Side)
    TABLE.write_text(
        f'{{"about": "{table.about}",\n"swing": {swing:.5f},\n'
        f'"runs": {{\n{sides}}},\n"steps": {by_line(table.steps)}}}\n',
        encoding="utf-8",
    )
    print(table.about)


def by_line(rows: dict[str, list[float]] | dict[str, list[tuple[str, int, float]]]) -> str:
    lines = (f'  "{key}": {json.dumps(row, separators=(",", ":"))}' for key, row in rows.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def check(paths: list[str]) -> None:
    bins: dict[int, list[tuple[float, float]]] = defaultdict(list)
    leverages = []
    for card in cards(paths):
        game = chances(card)
        for chance in game:
            bins[min(int(chance.before * 10), 9)].append((chance.before, game[-1].after))
            leverages.append(chance.leverage)
    print("forecast  home wins  plays")
    gap = 0.0
    for _, pairs in sorted(bins.items()):
        forecast, won = fmean(pair[0] for pair in pairs), fmean(pair[1] for pair in pairs)
        gap += abs(forecast - won) * len(pairs) / len(leverages)
        print(f"{forecast:8.3f}  {won:9.3f}  {len(pairs):5}")
    brier = fmean((forecast - won) ** 2 for pairs in bins.values() for forecast, won in pairs)
    print(f"mean gap {gap:.4f}, Brier score {brier:.4f}, mean leverage {fmean(leverages):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["fit", "check"])
    parser.add_argument("paths", nargs="+")
    arguments = parser.parse_args()
    (fit if arguments.command == "fit" else check)(arguments.paths)
