"""Measure the aligner on sentence and at-bat pairs, or fit its weights.

python -m benchmarks.alignment fit       refit on all labelled stories and our own recaps
python -m benchmarks.alignment develop   cross-validate by game on the development half, and list its errors
python -m benchmarks.alignment measure   cross-validate on the held-out half, and read our own recaps back
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
from scipy import optimize, sparse, special

import perspective_nlg as pnlg
from benchmarks.articles import CORPUS, Article, AtBat, Row, Sentence, articles, held_out
from perspective_nlg.baseball.alignment import align
from perspective_nlg.baseball.alignment.evidence import Candidate, Footing
from perspective_nlg.baseball.alignment.lexicon import ALIGNMENT, Weights, lexicon
from perspective_nlg.baseball.alignment.matching import plays_told, propose, weigh
from perspective_nlg.baseball.alignment.sentences import split_sentences
from perspective_nlg.baseball.scorecard import ScoredPlay
from perspective_nlg.paths import BUILTIN

MARKER = "# The rest of this file is written by `python -m benchmarks.alignment fit`.\n"
FITTING_DAYS = ("2023-06-10",)
MEASURING_DAYS = ("2006-07-15", "2006-07-16")
FOLDS = 5
#: How much one of our own sentences counts beside a published one, and the ridge penalty.
OWN_SHARE, PENALTY = 0.2, 0.6
#: How many times harder the penalty is on a difference between footings.
APART = 8

Plays = Sequence[Sequence[ScoredPlay]]
Tables = tuple[Weights, Weights]


@dataclass(frozen=True, slots=True)
class Example:
    article: Article
    proposed: list[list[Candidate]]
    share: float


def examples(stories: Iterable[Article], share: float = 1.0) -> list[Example]:
    return [Example(one, propose(texts(one), one.card), share) for one in stories]


def texts(article: Article) -> list[str]:
    return [sentence.text for sentence in article.row.sentences]


def own_recaps(days: Sequence[str]) -> list[Article]:
    found = []
    for day in days:
        games = pnlg.read(CORPUS / f"retrosheet/{day[:4]}eve.zip", date=day)
        cards = {card.game.id: card for card in pnlg.box(games)}
        for story in pnlg.recap(games, length="long"):
            sentences = [
                Sentence(s.text, msgspec.convert(s.plays, tuple[AtBat, ...])) for s in story.sentences
            ]
            row = Row(story.game, " ".join(one.text for one in sentences), sentences=tuple(sentences))
            found.append(Article(row, cards[story.game]))
    return found


def regress(training: Sequence[Example], proposed: Iterable[Sequence[Sequence[Candidate]]]) -> Weights:
    """Logistic regression. A weight is the sum of a part that all footings share and a part for each."""
    rows = [
        (one, AtBat.of(one.at_bat.last) in sentence.plays, example.share)
        for example, story in zip(training, proposed, strict=True)
        for sentence, candidates in zip(example.article.row.sentences, story, strict=True)
        for one in candidates
    ]
    names = {name: n for n, name in enumerate(sorted({name for one, _, _ in rows for name in one.evidence}))}
    cells = [
        (amount, row, 4 * names[name] + part)
        for row, (one, _, _) in enumerate(rows)
        for name, amount in one.evidence.items()
        for part in (one.footing.value, 3)
    ]
    amounts, down, across = zip(*cells, strict=True)
    table = sparse.csr_array((amounts, (down, across)), shape=(len(rows), 4 * len(names)))
    truth, shares = np.array([row[1:] for row in rows], dtype=float).T
    penalty = PENALTY * np.tile([APART, APART, APART, 1], len(names))

    def loss(weights: Any) -> tuple[float, Any]:
        odds = table @ weights
        value = shares @ (np.logaddexp(0, odds) - truth * odds) + penalty @ weights**2
        return value, table.T @ (shares * (special.expit(odds) - truth)) + 2 * penalty * weights

    bounds = [
        (0 if name.endswith("fits") else None, 0 if name.endswith("differs") else None)
        if part == 3
        else (None, None)
        for name in names
        for part in range(4)
    ]
    parts = optimize.minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-6).x
    sums = (parts.reshape(-1, 4)[:, :3] + parts.reshape(-1, 4)[:, 3:]).round(2).tolist()
    return {name: (a, b, c) for name, (a, b, c) in zip(names, sums, strict=True)}


def fitted(training: Sequence[Example]) -> Tables:
    """The second table is fitted twice, as its evidence depends on its own earlier verdicts."""
    alone = regress(training, (one.proposed for one in training))
    in_context: Weights = {}
    for _ in range(2):
        weighed = (weigh(one.proposed, alone, in_context) for one in training)
        in_context = regress(
            training, ([[x.candidate for x in links] for links in story] for story in weighed)
        )
    return alone, in_context


def report(title: str, results: Iterable[tuple[Article, Plays]]) -> None:
    pairs = [
        (set(sentence.plays), set(map(AtBat.of, plays)))
        for article, found in results
        for sentence, plays in zip(article.row.sentences, found, strict=True)
    ]
    right = sum(len(true & found) for true, found in pairs)
    wanted, given = (sum(map(len, side)) for side in zip(*pairs, strict=True))
    print(f"{title}: precision {right / given:.1%}, recall {right / wanted:.1%} ({wanted} pairs)")


def report_by_kind(title: str, results: Sequence[tuple[Article, Plays]]) -> None:
    report(title, results)
    report("  neutral stories", (one for one in results if one[0].row.side == "neutral"))
    report("  team-side stories", (one for one in results if one[0].row.side != "neutral"))


def labelled(held: bool) -> list[Example]:
    return examples(one for one in articles("labelled") if held_out(one.row.game) == held)


def own_examples() -> list[Example]:
    return examples(own_recaps(FITTING_DAYS), OWN_SHARE)


def cross_validated(tested: Sequence[Example], extra: list[Example]) -> Iterator[tuple[Article, Tables]]:
    """Each story with weights fitted on `extra` and on the other folds' games."""
    fold = {game: n % FOLDS for n, game in enumerate(sorted({one.article.row.game for one in tested}))}
    for n in range(FOLDS):
        tables = fitted([one for one in tested if fold[one.article.row.game] != n] + extra)
        yield from ((one.article, tables) for one in tested if fold[one.article.row.game] == n)


def linked(article: Article, tables: Tables, sentences: Sequence[str] = ()) -> tuple[Article, Plays]:
    proposed = propose(sentences or texts(article), article.card)
    return article, [plays_told(links) for links in weigh(proposed, *tables)]


def fit() -> None:
    tables = fitted(labelled(held=False) + labelled(held=True) + own_examples())
    lines = [f"# Log odds for each footing: {', '.join(one.name.lower() for one in Footing)}."]
    lines += ["# Fitted on our own recaps and on model-labelled stories, credited in docs/evaluation.md."]
    for title, weights in zip(("alone", "in_context"), tables, strict=True):
        lines += ["", f"[{title}]", *(f'"{name}" = {list(values)}' for name, values in weights.items())]
    head = (BUILTIN / ALIGNMENT).read_text(encoding="utf-8").partition(MARKER)[0]
    (BUILTIN / ALIGNMENT).write_text(head + MARKER + "\n".join(lines) + "\n", encoding="utf-8")


def develop() -> None:
    results = [linked(*one) for one in cross_validated(labelled(held=False), own_examples())]
    for article, found in results:
        for sentence, plays in zip(article.row.sentences, found, strict=True):
            true, given = set(sentence.plays), set(map(AtBat.of, plays))
            if wrong := [
                f"{'-' if x in true else '+'}{x.half[0]}{x.inning}{x.batter[:4]}" for x in true ^ given
            ]:
                print(*sorted(wrong), sentence.text[:260])
    report_by_kind("development half, cross-validated", results)


def measure() -> None:
    tested, development = labelled(held=True), labelled(held=False) + own_examples()
    tables = fitted(development)
    report("held-out half, fitted on the development half", (linked(one.article, tables) for one in tested))
    folded = list(cross_validated(tested, development))
    report_by_kind(f"held-out half, cross-validated, {len(folded)} stories", [linked(*one) for one in folded])
    counts: Counter[str] = Counter()
    for story, tables in folded:
        true = {play for sentence in story.row.sentences for play in sentence.plays}
        _, sentences = linked(story, tables, split_sentences(story.row.text))
        found = {AtBat.of(play) for plays in sentences for play in plays}
        counts.update(right=len(true & found), true=len(true), found=len(found))
    precision, recall = counts["right"] / counts["found"], counts["right"] / counts["true"]
    print(f"  at-bats of a whole story, from raw text: precision {precision:.1%}, recall {recall:.1%}")
    shipped = (lexicon().tables.alone, lexicon().tables.in_context)
    report("our own long recaps", (linked(one, shipped) for one in own_recaps(MEASURING_DAYS)))
    start = time.process_time()
    for story, _ in folded:
        align(story.row.text, story.card)
    print(f"CPU time: {(time.process_time() - start) / len(folded) * 1000:.0f} ms a story")


if __name__ == "__main__":
    commands: dict[str, Callable[[], None]] = {"fit": fit, "develop": develop, "measure": measure}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=commands)
    commands[parser.parse_args().command]()
