"""Measures news summaries against editors' on held-out months, or fits the ranker on the other months.

    python benchmarks/news_summaries.py summ_allsides.jsonl [--fit]

Needs rouge-score and sumy. docs/evaluation.md has the figures.
"""

import argparse
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, product, zip_longest
from pathlib import Path

import numpy as np
import sentencex
from rouge_score.rouge_scorer import RougeScorer
from scipy.optimize import minimize
from scipy.special import expit
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from perspective_nlg.news.article import Article
from perspective_nlg.news.ordering import Order, order
from perspective_nlg.news.ranker import FEATURES, RANKER, described, pairs_of
from perspective_nlg.news.salience import Salience
from perspective_nlg.news.selection import DEFAULT, Method, select
from perspective_nlg.news.sentences import sentences_of
from perspective_nlg.news.terms import terms
from perspective_nlg.paths import BUILTIN

WORDS = 100
TUNING_MONTHS = {1, 2, 5, 6, 10, 11}


@dataclass(frozen=True, slots=True)
class Event:
    articles: list[Article]
    reference: str


def read(path: Path, tuning: bool) -> Iterator[Event]:
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        if (int(row["date"][5:7]) in TUNING_MONTHS) == tuning:
            articles = [Article(one["id"], one["text"], one["title"]) for one in row["docs"]]
            yield Event(articles, row["references"][0])


def fit(events: Sequence[Event]) -> str:
    """The text of ranker.toml. The background keeps only terms that several events use."""
    stories = [sentences_of(event.articles) for event in events]
    used = [Counter(term for one in story for term in terms(one.text)) for story in stories]
    counts, spread = sum(used, Counter[str]()), Counter(chain.from_iterable(used))
    total = counts.total()
    background = {term: round(1e6 * counts[term] / total) for term in sorted(counts) if spread[term] >= 10}
    rows, labels, shares = [], [], []
    for event, story in zip(events, stories, strict=True):
        _, pairs, features = described(Salience(story, background))
        rows.append(features)
        labels.append(np.isin(pairs, pairs_of(event.reference)))
        shares.append(1 + labels[-1] * (50 / len(event.reference.split()) - 1))
    # Recall counts a pair for more in a shorter summary.
    share = np.concatenate(shares)
    x, y = np.vstack(rows), np.concatenate(labels)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = x @ weights
        cost = share @ (np.logaddexp(0, odds) - odds * y) + weights @ weights
        return cost, share * (expit(odds) - y) @ x + 2 * weights

    weights = minimize(loss, np.zeros(len(FEATURES)), jac=True, method="BFGS").x
    lines = [
        f"# Fitted by benchmarks/news_summaries.py --fit on {len(events)} AllSides events.",
        "",
        "[weights]",
    ]
    lines += [f"{name} = {weight:.3f}" for name, weight in zip(FEATURES, weights, strict=True)]
    lines += ["", "# Occurrences in a million terms.", "[background]"]
    return "\n".join([*lines, *(f"{json.dumps(term)} = {rate}" for term, rate in background.items()), ""])


class Tokenizer:
    """Stands in for sumy's, which needs NLTK's data."""

    def to_sentences(self, text: str) -> list[str]:
        return [one.strip() for one in sentencex.segment("en", text) if one.strip()]

    def to_words(self, text: str) -> list[str]:
        return re.findall(r"[^\W\d]+", text)


def cut(sentences: Sequence[str]) -> str:
    """A baseline's last sentence is cut short, so that it has every word of the budget."""
    return " ".join(" ".join(sentences).split()[:WORDS])


def openings(event: Event) -> str:
    split = [Tokenizer().to_sentences(article.text) for article in event.articles]
    return cut(list(chain.from_iterable(zip_longest(*split, fillvalue=""))))


def lexrank(event: Event) -> str:
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    parser = PlaintextParser("\n\n".join(article.text for article in event.articles), Tokenizer())
    return cut([str(one) for one in summarizer(parser.document, 5)])


def ours(method: Method, event: Event) -> str:
    sentences = sentences_of(event.articles)
    chosen = [choice.sentence for choice in select(sentences, WORDS, method)]
    return " ".join(one.text for one in order(chosen, sentences, Order.CHRONOLOGY))


def measure(events: Sequence[Event]) -> None:
    systems: dict[str, Callable[[Event], str]] = {"openings": openings, "lexrank": lexrank}
    systems |= {method: partial(ours, method) for method in sorted(Method, key=DEFAULT.__ne__)}
    summaries, seconds = defaultdict(list), dict.fromkeys(systems, 0.0)
    # The systems take turns, so that a busy spell slows them alike.
    for event, (name, system) in product(events, systems.items()):
        start = time.process_time()
        summaries[name].append(system(event))
        seconds[name] += (time.process_time() - start) / len(events)
    scorer, recalls = RougeScorer(["rouge2"], use_stemmer=True), {}
    print(f"{len(events)} events\nsystem    ROUGE-2 recall  words  CPU ms an event")
    for name, texts in summaries.items():
        scores = map(scorer.score, (event.reference for event in events), texts)
        recalls[name] = np.array([100 * score["rouge2"].recall for score in scores])
        words = np.mean([len(text.split()) for text in texts])
        print(f"{name:10}{recalls[name].mean():14.1f}{words:7.0f}{1000 * seconds[name]:17.1f}")
    draws = np.random.default_rng(0).integers(len(events), size=(2000, len(events)))
    gains = recalls[DEFAULT][draws].mean(axis=1) / recalls["openings"][draws].mean(axis=1) - 1
    low, high = np.percentile(gains, [2.5, 97.5])
    gain = recalls[DEFAULT].mean() / recalls["openings"].mean() - 1
    print(f"{DEFAULT}: {gain:+.1%} on the openings (95% interval {low:+.1%} to {high:+.1%})")
    print(f"{DEFAULT}: {seconds['lexrank'] / seconds[DEFAULT]:.1f} times as fast as LexRank")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("events", type=Path)
    parser.add_argument("--fit", action="store_true", help=f"write {RANKER}")
    arguments = parser.parse_args()
    events = list(read(arguments.events, tuning=arguments.fit))
    if arguments.fit:
        (BUILTIN / RANKER).write_text(fit(events), "utf-8")
    else:
        measure(events)


if __name__ == "__main__":
    main()
