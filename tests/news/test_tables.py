"""A library's copy of a table in domain/news replaces the built-in one."""

from dataclasses import replace

import pytest

from perspective_nlg import link_articles, recap, summarize
from perspective_nlg.errors import LibraryError
from perspective_nlg.news.article import Article, Viewpoint
from perspective_nlg.news.reading import read_articles
from perspective_nlg.paths import BUILTIN
from tests.overlays import changed

ARTICLES = [replace(one, country="") for one in read_articles([BUILTIN / "domain/news/sample.jsonl"])]
ARTICLES[1] = replace(ARTICLES[1], country="NO")


def quoted(library=(), **asked):
    (summary,) = summarize(ARTICLES, library=library, words=50, **asked)
    return summary.record()


@pytest.mark.parametrize(
    ("table", "old", "new", "asked"),
    [
        ("ranker.toml", r"^digits = .*", "digits = 50", {}),
        ("trimming.toml", r"^boilerplate = \[", "boilerplate = ['barge',", {}),
        ("trimming.toml", r"^boilerplate = \[", "boilerplate = ['barge',", {"view": "browsing"}),
        ("trimming.toml", r"^denials = \[", "denials = ['remain',", {"view": "focusing"}),
        ("thresholds.toml", r"^slight = .*", "slight = 25", {}),
        ("thresholds.toml", r"^shared = .*", "shared = 50", {"view": "focusing"}),
        ("stop-words.txt", r"\A", "Barge bridge harbour ", {"method": "centroid"}),
        ("places.toml", r"^NO = \[", 'NO = ["Northmark", ', {"viewpoint": Viewpoint(place="Northmark")}),
        ("publishers.toml", r"^CA = \[", 'CA = ["Evening Ledger", ', {"viewpoint": Viewpoint(place="CA")}),
        ("polarity.tsv", r"\Z", "gravel\t-10\t10\n", {"viewpoint": Viewpoint(polarity=1)}),
    ],
)
def test_a_changed_table_changes_the_summary(tmp_path, table, old, new, asked):
    path = f"domain/news/{table}"
    assert quoted(changed(tmp_path / "copy", path, r"\A", ""), **asked) == quoted(**asked)
    assert quoted(changed(tmp_path / "mine", path, old, new), **asked) != quoted(**asked)


def test_the_last_library_wins_and_an_edit_is_seen_by_the_next_call(tmp_path):
    def without(folder, word):
        pattern = r"^boilerplate = \["
        return changed(tmp_path / folder, "domain/news/trimming.toml", pattern, f"boilerplate = ['{word}',")

    for gone, kept in (("gravel", "Easter"), ("Easter", "gravel")):
        text = quoted([without("a", kept), without("b", gone)], view="browsing")["text"]
        assert (gone in text, kept in text) == (False, True)


def test_a_recap_reads_the_same_tables_and_sees_an_edit(tmp_path):
    def text(**asked):
        return recap(BUILTIN / "domain/news/sample.jsonl", domain="news", **asked)[0].text

    assert text(library=changed(tmp_path, "domain/news/stop-words.txt", r"\A", "")) == text()
    changed(tmp_path, "domain/news/stop-words.txt", r"\A", "barge bridge harbour saltby pier storm struck ")
    assert text(library=tmp_path) != text()


def test_names_are_matched_by_the_librarys_sounds(tmp_path):
    articles = [Article("en", "The winner was Kipchoge."), Article("zh", "基普乔盖", lang="zh")]
    library = changed(tmp_path, "domain/news/sounds.json", '"characters":"[^"]*"', '"characters":""')
    assert link_articles(articles, "en", "zh").similarity > 0
    assert link_articles(articles, "en", "zh", library=library).similarity == 0


@pytest.mark.parametrize(
    ("table", "old", "new", "cause"),
    [
        ("ranker.toml", "^digits", "colour", "no feature colour"),
        ("trimming.toml", r"^asides = \[", "asides = ['(',", "asides has a faulty pattern"),
        ("thresholds.toml", "^theme", "themes", "did you mean theme"),
        ("places.toml", r"^NO = .*", "NO = []", "NO: expected"),
        ("publishers.toml", r"^CA = .*", 'CA = "CBC"', "CA: expected"),
        ("polarity.tsv", r"\Z", "gravel 1 2", "two weights"),
    ],
)
def test_a_fault_in_a_table_is_shown_on_its_line(tmp_path, table, old, new, cause):
    library = changed(tmp_path, f"domain/news/{table}", old, new)
    with pytest.raises(LibraryError, match=rf"{table}:\d+.*{cause}"):
        quoted(library, viewpoint=Viewpoint(place="GB", polarity=1))
