import datetime
import json
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from perspective_nlg.api.news_stories import news_stories
from perspective_nlg.cli import main
from perspective_nlg.errors import PnlgError, UsageError
from perspective_nlg.news.article import Article
from perspective_nlg.news.detection import detect, link, track
from perspective_nlg.news.reading import read_articles
from perspective_nlg.news.vectors import SETTINGS, Settings
from perspective_nlg.subjects import NO_OVERLAYS
from tests.overlays import changed


def on(day):
    return datetime.datetime(2024, 3, 1, tzinfo=datetime.UTC) + datetime.timedelta(day)


NEWS = [
    Article("flood", "The river Arle burst its banks and flooded homes in Tenbury.", date=on(0)),
    Article("vote", "Parliament passed the pension budget after a long debate.", date=on(0)),
    Article("flood2", "Homes in Tenbury were evacuated as the Arle flooded.", date=on(1)),
    Article("vote2", "The pension budget was passed by a divided parliament.", date=on(1)),
    Article("comet", "Astronomers have found a comet.", date=on(1)),
]
GROUPS = {frozenset({"flood", "flood2"}), frozenset({"vote", "vote2"}), frozenset({"comet"})}


def groups(found):
    return {frozenset(one.id for one in found if one.story == other.story) for other in found}


def run(articles, *options):
    lines = [json.dumps({"id": one.id, "text": one.text, "date": str(one.date)}) for one in articles]
    return CliRunner().invoke(main, ["news", "stories", "-", *options], input="\n".join(lines))


@given(st.permutations(NEWS))
def test_the_order_of_the_input_changes_no_story(articles):
    found = detect(articles)
    assert [one.id for one in found] == [one.id for one in articles]
    assert groups(found) == GROUPS
    assert {one.id for one in found if one.first} == {"flood", "vote", "comet"}


@pytest.mark.parametrize("undated", [{"flood2"}, {one.id for one in NEWS}])
def test_articles_need_no_dates(undated):
    assert groups(detect(replace(one, date=None) if one.id in undated else one for one in NEWS)) == GROUPS


def test_a_like_event_months_later_is_a_new_story():
    assert len(groups(detect([NEWS[0], replace(NEWS[0], id="again", date=on(200))]))) == 2


def test_an_article_of_stop_words_stands_alone():
    assert groups(detect([Article("none", "It is."), *NEWS])) == GROUPS | {frozenset({"none"})}


def detect_with(folder, articles, **changes):
    settings = structs.asdict(Settings.of(NO_OVERLAYS)) | changes
    changed(folder, SETTINGS, r"(?s).*", "".join(f"{name} = {value}\n" for name, value in settings.items()))
    return news_stories(articles, library=folder)


def test_a_doubtful_article_waits_for_the_story_to_grow(tmp_path):
    texts = [
        "dam burst valley rescue",
        "rescue helicopter crew medal",
        "dam burst valley rescue helicopter crew",
    ]
    articles = [Article(str(at), text) for at, text in enumerate(texts)]
    settings = {"low": 0.1, "high": 0.5, "undated": 1.0}
    assert len(groups(detect_with(tmp_path, articles, **settings))) == 1
    assert len(groups(detect_with(tmp_path, articles, **settings, deferral=0))) == 2


def test_a_shared_name_counts_for_more_than_a_shared_word():
    def similarity(word):
        return link([Article("a", f"rain hit {word}"), Article("b", f"bus left {word}")], "a", "b").similarity

    assert similarity("Bath") > similarity("bath")


def test_a_story_forgets_old_terms(tmp_path):
    texts = ["dam burst", "dam rescue", "dam rescue", "burst"]
    articles = [Article(str(at), text) for at, text in enumerate(texts)]
    assert len(groups(detect(articles))) == 1
    assert len(groups(detect_with(tmp_path, articles, story_terms=2))) == 2


def test_chinese_and_english_reports_fall_together():
    chinese = Article("zh", "天文学家发现了一颗彗星。", date=on(1))
    assert frozenset({"comet", "zh"}) in groups(detect([*NEWS, chinese]))


def test_tracking_finds_the_rest_of_a_story():
    assert [one.id for one in track(NEWS, ["flood2"]) if one.same] == ["flood", "flood2"]
    with pytest.raises(UsageError, match="did you mean comet"):
        track(NEWS, ["comets"])


def test_the_command_prints_a_line_an_article():
    rows = list(map(json.loads, run(NEWS[:3], "--format", "json").stdout.splitlines()))
    assert rows == [
        {"id": "flood", "story": "story-1", "first": True},
        {"id": "vote", "story": "story-2", "first": True},
        {"id": "flood2", "story": "story-1", "first": False},
    ]


def test_the_command_groups_tracks_and_links():
    assert run(NEWS).stdout.startswith("story-1: 2 articles\n  2024-03-01  The river Arle")
    assert len(run(NEWS, "--first").stdout.splitlines()) == 3
    assert run(NEWS, "--track", "vote").stdout.endswith("[vote2]\n")
    assert run(NEWS, "--link", "vote", "vote2").stdout.startswith("The same story")
    assert run(NEWS, "--link", "vote", "comet").stdout.startswith("Different stories")
    assert run(NEWS, "--first", "--track", "vote").exit_code == 2


def test_a_missing_library_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "feedparser", None)
    (tmp_path / "feed.xml").write_text("<rss/>")
    with pytest.raises(PnlgError, match=r"perspective-nlg\[news\]"):
        list(read_articles([tmp_path]))
