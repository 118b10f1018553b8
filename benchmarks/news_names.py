"""Chinese against English: names matched by sound, and articles matched by their gloss.

python -m benchmarks.news_names [--fit]

A quarter of CedPane's names, chosen by a hash, is held out. --fit first rewrites domain/news/sounds.json from
the rest. PNLG_CORPUS is the folder that holds news/.
"""

import argparse
import difflib
import re
import statistics
import time
import zlib
from collections.abc import Sequence

import msgspec
import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.articles import CORPUS
from perspective_nlg.news import transliteration
from perspective_nlg.news.chinese import to_english
from perspective_nlg.news.transliteration import Candidates, letters, syllable
from perspective_nlg.paths import BUILTIN

CANDIDATES = 1000
CREDIT = (
    "Fitted to names from CedPane, by Silas S. Brown (public domain). "
    "To refit: python -m benchmarks.news_names --fit"
)


class Name(msgspec.Struct, frozen=True):
    en: list[str]
    zh: str
    zh_trad: str


class Translated(msgspec.Struct, frozen=True):
    """An article's sentences, headline first, in each language."""

    en: list[str]
    zh_cn: list[str]
    zh_tw: list[str]


def split(names: Sequence[Name]) -> tuple[list[Name], list[Name]]:
    """Names to fit on and held-out names. The two share no spelling, English or Chinese."""
    held = [name for name in names if zlib.crc32(name.en[0].encode()) % 4 == 0]
    spellings = {one for name in held for one in (name.zh, *name.en)}
    return [name for name in names if spellings.isdisjoint((name.zh, *name.en))], held


def ranks(scores: NDArray[np.float64]) -> NDArray[np.int64]:
    """The rank of each row's right answer, which is on the diagonal. A tie counts against it."""
    return np.asarray((scores >= scores.diagonal()[:, None]).sum(axis=1))


def measure_names(held: Sequence[Name]) -> None:
    distinct = {letters(name.en[0]): name for name in held}
    names = sorted(distinct.values(), key=lambda name: zlib.crc32(name.zh.encode()))[:CANDIDATES]
    candidates = Candidates(name.en[0] for name in names)
    print(f"{len(names)} held-out names, each against {len(candidates.names)} candidates")

    def by_difflib(chinese: str) -> list[float]:
        matcher, ratios = difflib.SequenceMatcher(b="".join(map(syllable, chinese))), []
        for english in distinct_letters:
            matcher.set_seq1(english)
            ratios.append(matcher.ratio())
        return ratios

    distinct_letters = [letters(name) for name in candidates.names]
    for label, score, chinese in (
        ("pinyin with difflib", by_difflib, [name.zh for name in names]),
        ("sounds, simplified", candidates.scores, [name.zh for name in names]),
        ("sounds, traditional", candidates.scores, [name.zh_trad for name in names]),
    ):
        start = time.process_time()
        found = ranks(np.array([score(one) for one in chinese]))
        each = (time.process_time() - start) / len(names) * 1000
        print(f"  {label}: first {np.mean(found == 1):.1%}, top 5 {np.mean(found <= 5):.1%}, {each:.1f} ms")


def measure_articles(articles: Sequence[Translated]) -> None:
    english = [" ".join(article.en) for article in articles]
    known = frozenset(re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", " ".join(english)))
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    vectors = vectorizer.fit_transform(english)
    print(f"{len(articles)} translated articles, {len(known)} known names")
    to_english("中")  # loads the dictionary
    for script, texts in (
        ("simplified", [" ".join(article.zh_cn) for article in articles]),
        ("traditional", [" ".join(article.zh_tw) for article in articles]),
    ):
        start = time.process_time()
        sounded = [to_english(text, known) for text in texts]
        each = (time.process_time() - start) / len(texts) * 1000
        plain = [to_english(text) for text in texts]
        for label, glosses in (("untranslated", texts), ("dictionary", plain), ("and sounds", sounded)):
            cosines = (vectorizer.transform(glosses) @ vectors.T).toarray()
            first, mean = np.sum(ranks(cosines) == 1), statistics.fmean(cosines.diagonal())
            print(f"  {script}, {label}: original nearest for {first}, mean cosine {mean:.2f}")
        added = [
            name in original
            for one, other, original in zip(sounded, plain, english, strict=True)
            for name in set(one.split()) - set(other.split())
        ]
        print(f"  {script}: {sum(added)} of {len(added)} sounded names are in the original; {each:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    refit = parser.parse_args().fit
    names = msgspec.json.Decoder(Name).decode_lines((CORPUS / "news/names_cedpane.jsonl").read_bytes())
    fitting, held = split(names)
    if refit:
        sounds = transliteration.fit([(name.zh, english) for name in fitting for english in name.en], CREDIT)
        (BUILTIN / transliteration.SOUNDS).write_bytes(
            msgspec.json.encode(sounds).replace(b"},", b"},\n") + b"\n"
        )
        print(f"fitted to {len(fitting)} names")
    measure_names(held)
    parallel = (CORPUS / "news/parallel_ntrex_enzh.jsonl").read_bytes()
    measure_articles(msgspec.json.Decoder(Translated).decode_lines(parallel))


if __name__ == "__main__":
    main()
