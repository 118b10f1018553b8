"""Scores the polarity model, and how far each viewpoint control moves a summary.

python -m benchmarks.news_viewpoints [--refit]

--refit first rewrites domain/news/polarity.tsv. docs/evaluation.md gives the method.
"""

import argparse
import json
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from benchmarks.articles import CORPUS
from perspective_nlg.news import places, polarity
from perspective_nlg.news.article import Article, Viewpoint
from perspective_nlg.news.selection import select
from perspective_nlg.news.sentences import Sentence, sentences_of
from perspective_nlg.news.terms import term, terms, words
from perspective_nlg.news.viewpoints import affinity, entities
from perspective_nlg.paths import BUILTIN

LABELS = ("neg", "neu", "pos")
WORDS = 100
HEADER = """\
# A term, then what it adds to the log-odds of negative and of positive, against neutral.
# Fitted by `python -m benchmarks.news_viewpoints --refit` to the training part of NewsMTSC (MIT licence),
# which was labelled by Hamborg and Donnay's annotators.
"""


@dataclass(frozen=True, slots=True)
class Trial:
    """`measure` is high for a sentence that goes the viewpoint's way."""

    name: str
    viewpoint: Viewpoint
    measure: Callable[[Sentence], float]


def rows(name: str) -> list[Any]:
    with (CORPUS / f"news/{name}.jsonl").open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def labelled(training: bool) -> tuple[list[str], list[str]]:
    """A sentence and a label for each target. No held-out sentence is from an article of the training."""
    every = rows("polarity_newsmtsc")
    trained = {row["group"] for row in every if row["orig_split"] == "train"}
    part = [
        row for row in every if (row["orig_split"] == "train" if training else row["group"] not in trained)
    ]
    pairs = [(row["text"], target["polarity"]) for row in part for target in row["targets"]]
    return [text for text, _ in pairs], [label for _, label in pairs]


def refit() -> None:
    """Words that are mostly capitalised are left out, so that a name is neither good nor bad."""
    texts, labels = labelled(training=True)
    uses = Counter((term(word), word.islower()) for text in set(texts) for word in set(words(text)))
    lexicon = {one for one, _ in uses if one and uses[one, True] >= max(4, uses[one, False])}
    lexicon -= set(
        terms(tomllib.loads((BUILTIN / polarity.WEIGHTS).with_suffix(".toml").read_text())["unweighted"])
    )
    columns = DictVectorizer()
    table = columns.fit_transform(polarity.features(text, lexicon) for text in texts)
    table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")
    model = LogisticRegression(class_weight="balanced", fit_intercept=False, max_iter=500).fit(table, labels)
    lines = (
        f"{name}\t{negative - neutral:.2f}\t{positive - neutral:.2f}\n"
        for name, negative, neutral, positive in zip(columns.feature_names_, *model.coef_, strict=True)
    )
    (BUILTIN / polarity.WEIGHTS).write_text(HEADER + "".join(lines), "utf-8")


def compound(text: str) -> float:
    return float(polarity.vader().polarity_scores(text)["compound"])


def score_polarity() -> None:
    texts, labels = labelled(training=False)
    ours = [max(zip(polarity.chances(text), LABELS, strict=True))[1] for text in texts]
    theirs = [LABELS[1 + (one >= 0.05) - (one <= -0.05)] for one in map(compound, texts)]
    for name, guesses in (("model", ours), ("VADER", theirs)):
        print(f"{name}: macro-F1 {f1_score(labels, guesses, average='macro'):.3f} on {len(labels)} targets")


def trials(sentences: Sequence[Sentence]) -> Iterator[Trial]:
    """The fifth commonest name and long word: in the story, but not its main matter."""
    names = Counter(name for one in sentences for name in entities(one.text))
    common = Counter(word for one in sentences for word in words(one.text) if word.islower() and word[6:])
    name = names.most_common(5)[-1][0]
    topic = [word for word, _ in common.most_common() if term(word)][4]
    yield Trial("entity", Viewpoint(entity=name), lambda one: name in one.text)
    yield Trial("topic", Viewpoint(topic=topic), lambda one: topic in one.text.lower())
    for side, sign in (("positive", 1), ("negative", -1)):
        for who, judge in (("the model", polarity.polarity), ("VADER", compound)):
            yield Trial(f"{side}, by {who}", Viewpoint(polarity=sign), _signed(judge, sign))
    homes = Counter(filter(None, map(places.home_of, dict.fromkeys(one.article for one in sentences))))
    if len(homes) > 1:
        home = homes.most_common()[-1][0]
        yield Trial("place", Viewpoint(place=home.names[0]), lambda one: places.home_of(one.article) == home)


def _signed(judge: Callable[[str], float], sign: int) -> Callable[[Sentence], float]:
    return lambda one: sign * judge(one.text)


def score_controls() -> None:
    results: dict[str, list[tuple[float, float]]] = {}
    for story in rows("summ_allsides"):
        articles = [
            Article(one["id"], one["text"], one["title"], publisher=one["publisher"]) for one in story["docs"]
        ]
        sentences = sentences_of(articles)
        tried = list(trials(sentences))
        summaries = {
            viewpoint: select(sentences, WORDS, bias=affinity(viewpoint, sentences))
            for viewpoint in {Viewpoint(), *(trial.viewpoint for trial in tried)}
        }
        for trial in tried:
            plain, steered = (
                fmean(trial.measure(choice.sentence) for choice in summaries[viewpoint])
                for viewpoint in (Viewpoint(), trial.viewpoint)
            )
            results.setdefault(trial.name, []).append((plain, steered))
    print("| control | stories | plain | steered | moved its way | moved against |")
    for name, pairs in results.items():
        plain, steered = map(fmean, zip(*pairs, strict=True))
        up, down = sum(b > a + 1e-9 for a, b in pairs), sum(b < a - 1e-9 for a, b in pairs)
        print(f"| {name} | {len(pairs)} | {plain:.2f} | {steered:.2f} | {up} | {down} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--refit", action="store_true")
    if parser.parse_args().refit:
        refit()
    score_polarity()
    score_controls()
