import pytest

from perspective_nlg.knowledge import trees

TEXTS = ['define a(?x) "About." = [?y in ?x.guest where ?y.age > 2]\n', "define b = a(1) then 2 else 3\n"]


def tokens(found):
    scanned = (token for tree in found for token in tree.scan_values(lambda one: one is not None))
    return [(one.type, str(one), one.line, one.column, one.start_pos, one.end_pos) for one in scanned]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PNLG_CACHE", str(tmp_path))
    return tmp_path


def test_cached_trees_are_the_parsers_and_need_no_parser(cache, monkeypatch):
    parsed = trees.trees(TEXTS, "plan")
    monkeypatch.delattr(trees, "parser")
    kept = trees.trees(TEXTS, "plan")
    assert kept == parsed
    assert tokens(kept) == tokens(parsed)


@pytest.mark.parametrize("damage", [lambda data: data.replace(b"guest", b"ghost"), lambda data: data[:40]])
def test_a_damaged_cache_is_made_anew(cache, damage):
    parsed = trees.trees(TEXTS, "plan")
    (file,) = cache.glob("syntax/*")
    sound = file.read_bytes()
    file.write_bytes(damage(sound))
    assert trees.trees(TEXTS, "plan") == parsed
    assert file.read_bytes() == sound


def test_an_edit_is_not_answered_from_the_cache(cache):
    assert trees.trees(TEXTS, "plan") != trees.trees([TEXTS[0], TEXTS[1].replace("2", "4")], "plan")
