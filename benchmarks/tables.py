"""Prints a Markdown table a row at a time, so that a long run shows its progress."""

from collections.abc import Iterable, Sequence

Row = Sequence[str]


def print_table(title: str, header: Row, rows: Iterable[Row]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
