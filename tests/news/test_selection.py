import random

import pytest

from perspective_nlg.news.article import Article
from perspective_nlg.news.ordering import Order, order
from perspective_nlg.news.selection import Method, select
from perspective_nlg.news.sentences import sentences_of

TEXTS = [
    "The council closed the harbour bridge on Monday after engineers found cracks. "
    "Ferries will carry commuters across the harbour until the repairs end. "
    "It is the worst harbour bridge closure that engineers have seen. "
    "A bakery nearby sold out of buns before noon.",
    "Engineers found cracks in the harbour bridge, and the council closed it on Monday. "
    "Repairs to the bridge will cost nine million dollars, Mayor Ann Lee said. "
    "Lee blamed heavy lorries for the cracks in the bridge.",
    "Cracks have closed the harbour bridge, the council said on Monday. Shops fear a loss of winter trade.",
]
each_method = pytest.mark.parametrize("method", Method)


def story(*texts):
    return sentences_of(Article(str(at), text) for at, text in enumerate(texts))


def chosen(words, method, favoured=None):
    sentences = story(*TEXTS)
    bias = [float(favoured in one.text) for one in sentences] if favoured else None
    return [one.sentence.text for one in select(sentences, words, method, bias)]


@each_method
def test_what_every_outlet_reports_is_chosen_first_and_once(method):
    assert [at for at, text in enumerate(chosen(100, method)) if "council" in text] == [0]


@each_method
def test_a_viewpoint_brings_a_minor_sentence_first(method):
    assert "bakery" not in chosen(20, method)[0]
    assert "bakery" in chosen(20, method, favoured="bakery")[0]


@each_method
def test_a_dangling_sentence_is_passed_over_even_if_favoured(method):
    assert not any("worst" in text for text in chosen(100, method, favoured="worst"))


def test_a_bare_surname_waits_for_the_full_name():
    texts = chosen(100, Method.LEARNED, favoured="lorries")
    assert [text.split()[0] for text in texts if "Lee" in text] == ["Repairs", "Lee"]


def test_a_dangling_sentence_is_better_than_nothing():
    assert [one.sentence.text for one in select(story("It fell."), 10)] == ["It fell."]


def test_chinese_is_held_to_the_budget_by_its_characters():
    assert len(select(story("市议会星期一关闭了港口大桥。工程师在桥墩上发现了裂缝。"), 10)) == 1


@each_method
def test_any_story_gives_distinct_sentences_within_the_budget_in_every_order(method):
    rng, pool = random.Random(0), [*" ".join(TEXTS).split(), "“", "...", "\n\n", "桥。", "The."]
    for _ in range(40):
        texts = [" ".join(rng.choices(pool, k=rng.choice([0, 1, 2, 60]))) for _ in range(rng.randint(0, 3))]
        sentences, words = story(*texts), rng.randint(0, 60)
        choices = select(sentences, words, method)
        found = [one.sentence for one in choices]
        assert sum(len(one.text.split()) for one in found) <= words
        assert len({one.text for one in found}) == len(found)
        assert all(0 < one.score <= 1 for one in choices)
        assert all(sorted(map(id, order(found, sentences, how))) == sorted(map(id, found)) for how in Order)
