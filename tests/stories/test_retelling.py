import pytest

from perspective_nlg import Request, recap, recap_batch
from perspective_nlg.api.domains import DomainKey, sample_of
from perspective_nlg.errors import InputError, NoStoryError, UsageError
from perspective_nlg.planning.ordering import Order
from perspective_nlg.request import Retelling
from tests.cli.running import pnlg, records, told
from tests.games import card, event_text
from tests.overlays import changed

#: The plays of Appendix B of Oh's thesis (Toronto at Boston, 11 April 2006), with made-up names.
HALVES = {
    "t1": "K S8 64(1)3/GDP",
    "t2": "D7",
    "b2": "W D7.1-H W D8.2-H;1-H D9.2-H",
    "t6": "HR/F7",
    "t7": "S7",
    "b7": "HR/F9",
    "t8": "W HR/F9.1-H",
}
CARD = card(**HALVES)


def number(half, place):
    halves = [play for play in CARD.plays if f"{play.play.half[0]}{play.play.inning}" == half]
    return halves[place].index


WELLS, HILLENBRAND, HILL, MOLINA = number("t1", 1), number("t1", 2), number("t2", 0), number("t7", 0)
LOWELL, STERN, YOUKILIS = number("b2", 1), number("b2", 3), number("b2", 4)
ORTIZ, CATALANOTTO = number("b7", 0), number("t8", 1)
ARTICLE = [ORTIZ, LOWELL, STERN, YOUKILIS, CATALANOTTO, WELLS, HILLENBRAND, MOLINA, HILL]
TEXT = "Max Mercer struggled. Uri Upton hit a two-run homer in the first. Al Abbott homered in the first.\n"


def retold(perspective="all", library=(), length="standard", **options):
    keys = tuple(f"#{index + 1}" for index in ARTICLE)
    request = Request(perspective, length, retelling=Retelling(keys, **options))
    return list(recap_batch(CARD.game, request, library=library, jobs=1))


def indexes(sentence):
    known = {(one.play.inning, one.play.half, one.play.batter): one.index for one in CARD.plays}
    return [known[tuple(play.values())] for play in sentence.plays]


def in_order(story):
    return [index for sentence in story.sentences for index in indexes(sentence)]


def groups(story):
    """The plays of each paragraph that opens on a topic sentence."""
    found = {}
    for sentence in story.sentences:
        if "topic-and-events" in sentence.operators:
            assert (sentence.paragraph in found) == bool(sentence.plays)
            found.setdefault(sentence.paragraph, set()).update(indexes(sentence))
    return list(found.values())


def library(folder, weights):
    (folder / "domain/baseball").mkdir(parents=True)
    (folder / "domain/baseball/grouping.toml").write_text(weights)
    return folder


def test_survey_1a_is_grouped_as_printed(tmp_path):
    weights = '[losers]\n"team=our & scoring=no" = 1\n"inning=2 & team=their" = 1'
    (story,) = retold("away", library(tmp_path, weights))
    assert groups(story) == [{WELLS, HILLENBRAND, HILL, MOLINA}, {LOWELL, STERN, YOUKILIS}]
    assert set(in_order(story)[-2:]) == {ORTIZ, CATALANOTTO}


def test_surveys_1b_and_1c_are_grouped_as_printed(tmp_path):
    weights = """[teams.BOS]
        "inning=1 & team=their" = 3
        "inning=2 & team=our" = 3
        "type=home_run" = 3
        "team=their & scoring=no" = 1"""
    (story,) = retold("home", library(tmp_path, weights))
    assert groups(story) == [
        {WELLS, HILLENBRAND},
        {LOWELL, STERN, YOUKILIS},
        {ORTIZ, CATALANOTTO},
        {HILL, MOLINA},
    ]
    assert "The teams combined for three home runs." in story.text


@pytest.mark.parametrize("order", Order)
def test_each_side_gives_the_result_and_then_exactly_the_articles_plays(order):
    stories = retold(order=order)
    assert len(stories) == 3
    for story in stories:
        assert "5-3" in story.sentences[0].text
        assert sorted(in_order(story)) == sorted(ARTICLE)


def test_the_baselines_keep_the_articles_order_or_the_games():
    assert in_order(*retold("home", order=Order.ARTICLE)) == ARTICLE
    assert in_order(*retold("home", order=Order.CHRONOLOGICAL)) == sorted(ARTICLE)


def test_with_the_same_wording_only_the_order_differs():
    assert len({story.text for story in retold(order=Order.ARTICLE)}) == 3
    assert (
        len({(story.headline, story.text) for story in retold(order=Order.ARTICLE, same_wording=True)}) == 1
    )


def test_each_side_leads_with_the_group_that_it_weighs_most(tmp_path):
    folder = library(tmp_path, '[winners]\n"team=our" = 2\nteam = 1\n[losers]\n"team=our" = 2\nteam = 1')
    (home,), (away,) = (retold(side, folder, same_wording=True) for side in ("home", "away"))
    assert groups(home) == groups(away)[::-1]
    assert groups(home)[0] == {LOWELL, STERN, YOUKILIS, ORTIZ}
    assert home.sentences[0].text == away.sentences[0].text


def test_a_ceiling_that_is_too_low_is_an_error_and_no_play_is_cut():
    assert isinstance(*retold("home", length=40, limited=True), NoStoryError)
    assert sorted(in_order(*retold("home", length=40))) == sorted(ARTICLE)


def test_a_retelling_is_the_same_at_any_length_but_a_library_can_ask_for_it(tmp_path):
    assert retold("home", length="long")[0].text == retold("home", length="standard")[0].text
    (tmp_path / "planner/baseball").mkdir(parents=True)
    (tmp_path / "planner/baseball/mine.plan").write_text(
        'operator no-lede for lede()\n  if ?length = "long"\n  utility 500\n'
    )
    leads = [retold("home", tmp_path, length)[0].sentences[0].text for length in ("standard", "long")]
    assert ["5-3" in one for one in leads] == [True, False]


def test_a_domain_that_defines_nothing_is_retold_in_order_of_time():
    request, match = Request("neutral", retelling=Retelling(("2", "1"))), "2022-11-23-germany-japan"
    (story,) = recap_batch(
        sample_of(DomainKey.of("soccer", ())), request, domain="soccer", game=match, jobs=1
    )
    assert story.text.index("Gündogan") < story.text.index("Doan")
    assert "Asano" not in story.text


@pytest.fixture
def files(tmp_path):
    (tmp_path / "game.EVA").write_text(event_text(t1="HR/F7", b1="K S8 HR/F7.1-H", b5="HR/F7"))
    (tmp_path / "story.txt").write_text(TEXT, encoding="utf-8-sig")
    return tmp_path / "game.EVA", tmp_path / "story.txt"


def test_the_command_and_the_function_retell_a_file(files):
    game, article = files
    (record,) = records("recap", game, "--article", article, "--order", "article", "--perspective", "away")
    assert [play["batter"] for play in told(record)] == ["bos3", "tor1"]
    assert recap(game, article=article, order="article", perspective="away")[0].text == record["text"]
    assert "words" in pnlg("recap", game, "--article", article, "--length", "12", status=1).stderr


def test_an_article_is_read_with_the_librarys_nicknames(files, tmp_path):
    game, article = files
    article.write_text("Slugger singled. Al Abbott homered in the first.")
    nickname = '[nicknames]\n"Ted Tanner" = ["Slugger"]'
    folder = changed(tmp_path / "mine", "domain/baseball/alignment.toml", r"^\[nicknames\]", nickname)
    (plain,), (story,) = (
        recap(game, article=article, perspective="home", library=one) for one in ((), folder)
    )
    assert "Tanner" in story.text and "Tanner" not in plain.text


def test_a_dropped_play_is_left_out_and_a_pinned_one_added(files):
    game, article = files
    (story,) = recap(game, article=article, perspective="home", drop="Abbott:1", pin="Tanner:1")
    assert [play["batter"] for one in story.sentences for play in one.plays] == ["bos2", "bos3"]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"It rained.", "none of"), (b"\xff\xfe", "UTF-8"), (None, "cannot be read")]
)
def test_an_article_that_cannot_be_retold_is_refused(files, content, cause):
    game, article = files
    article.write_bytes(content) if content else article.unlink()
    with pytest.raises(InputError, match=cause):
        recap(game, article=article)


def test_options_that_would_do_nothing_are_refused(files):
    game, article = files
    for options in ({"order": "article"}, {"same_wording": True}, {"article": article, "focus": "Upton"}):
        with pytest.raises(UsageError, match="retelling"):
            recap(game, **options)
