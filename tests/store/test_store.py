import signal
import sqlite3
import subprocess
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from benchmarks.store import game_id, game_logs, logged_totals, queried_totals
from perspective_nlg import dataset, read, recap
from perspective_nlg.api.queries import named_queries
from perspective_nlg.api.stores import Loaded, Stored, load, open_store
from perspective_nlg.baseball.game import Stage
from perspective_nlg.knowledge.catalog import StoreError
from perspective_nlg.knowledge.store import VERSION
from tests.cli.running import NOTICE, SAMPLE, write_games
from tests.games import game

GAME = "https://perspective-nlg.example/data/baseball/game/BOS200507020"
TRIPLES = f"GRAPH ?g {{ ?s ?p ?o }} FILTER (!isBlank(?s) && !isBlank(?o) && ?p != {VERSION})"
QUADS = f"SELECT ?g ?s ?p ?o {{ {TRIPLES} }}"
SIZES = f"SELECT ?g (COUNT(*) AS ?n) {{ {TRIPLES} FILTER CONTAINS(STR(?g), '/game/') }} GROUP BY ?g"
#: Loads a game at a time in a process of its own, and may limit the size of a file from the fourth.
LOADER = """
import resource, sys
from perspective_nlg.api.stores import load
from perspective_nlg.knowledge import catalog, store
store.BATCH = 1
def progress(done):
    print(done, flush=True)
    if done == 4 and sys.argv[3:]:
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[3]),) * 2)
try:
    load(sys.argv[1], sys.argv[2], progress=progress)
except catalog.StoreError as error:
    sys.exit(str(error))
"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return write_games(tmp_path_factory.mktemp("games") / "games.EVA", 6)


@pytest.fixture(scope="module")
def memory(games):
    return dataset(games)


@pytest.fixture(scope="module")
def folder(games, tmp_path_factory):
    path = tmp_path_factory.mktemp("store")
    assert load(games, path) == Loaded(added=6, replaced=0, unchanged=0, held=6)
    return path


def ask(folder, query):
    with open_store(folder) as store:
        return Counter(store.query(query).terms)


def test_a_store_holds_what_the_files_give_in_memory(folder, memory):
    assert ask(folder, QUADS) == Counter(memory.query(QUADS).terms)


def test_teams_and_players_of_several_games_count_once(folder):
    with open_store(folder) as store:
        assert len(store.query("SELECT * { ?team a bb:Team ; rdfs:label ?name }")) == 2
        assert len(store.query("SELECT * { ?play a bb:HomeRun ; bb:batter/bb:team/rdfs:label ?name }")) == 6
        assert not store.query("SELECT ?s { ?s ?p ?o } GROUP BY ?s ?p ?o HAVING (COUNT(*) > 1)")


def test_a_game_is_a_graph_that_a_query_can_name(folder):
    with open_store(folder) as store:
        assert list(store.query(f"SELECT ?game FROM <{GAME}> {{ ?game a bb:Game }}")) == [{"game": GAME}]
        assert list(store.query("SELECT ?game { ?game a bb:Game }", [GAME])) == [{"game": GAME}]
        assert len(store.query("SELECT * { GRAPH ?game { ?game a bb:Game } }")) == 6


def test_loading_again_changes_nothing(folder, games):
    before = ask(folder, QUADS)
    assert load(games, folder) == Loaded(added=0, replaced=0, unchanged=6, held=6)
    assert ask(folder, QUADS) == before


def test_a_replaced_game_leaves_nothing_behind_and_takes_nothing_from_others(tmp_path):
    other, corrected = game(date="2005-07-09"), game(date="2005-07-02", b2="HR/F7")
    load([*read(SAMPLE), other], tmp_path)
    assert load([corrected], tmp_path) == Loaded(added=0, replaced=1, unchanged=0, held=2)
    assert ask(tmp_path, QUADS) == Counter(dataset([other, corrected]).query(QUADS).terms)


def test_of_a_game_given_twice_the_later_is_kept(tmp_path):
    first, second = game(b1="HR/F7"), game(b1="HR/F7 HR/F7")
    assert load([first, second, second], tmp_path) == Loaded(added=1, replaced=1, unchanged=1, held=1)
    assert ask(tmp_path, QUADS) == Counter(dataset([second]).query(QUADS).terms)


def test_a_new_rule_is_warned_of_until_the_games_are_loaded_again(tmp_path):
    rule = tmp_path / "library/ontology/baseball/99-key.rq"
    rule.parent.mkdir(parents=True)
    rule.write_text('CONSTRUCT { ?game pn:key "new" } WHERE { ?game a bb:Game }')
    query, library, games = 'ASK { ?game pn:key "new" }', tmp_path / "library", [game()]
    load(games, tmp_path / "store")
    with open_store(tmp_path / "store", library=library) as store:
        assert "load them again" in store.vet(query)[0] and not store.query(query)
    assert load(games, tmp_path / "store", library=library).replaced == 1
    with open_store(tmp_path / "store", library=library) as store:
        assert store.vet(query) == [] and store.query(query)


def whole_or_absent_and_then_finished(path, games, memory):
    whole = Counter(memory.query(SIZES).terms)
    left = ask(path, SIZES)
    assert 0 < len(left) < 6 and left <= whole
    assert load(games, path) == Loaded(added=6 - len(left), replaced=0, unchanged=len(left), held=6)
    assert ask(path, QUADS) == Counter(memory.query(QUADS).terms)
    assert not list(path.glob("graphs/bulk-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_a_load_keeps_others_out_and_if_killed_leaves_each_game_whole_or_absent(tmp_path, games, memory):
    with subprocess.Popen([sys.executable, "-c", LOADER, games, tmp_path], stdout=subprocess.PIPE) as loader:
        try:
            assert b"4\n" in loader.stdout
            loader.send_signal(signal.SIGSTOP)
            for attempt in (lambda: load(games, tmp_path), lambda: open_store(tmp_path)):
                with pytest.raises(StoreError, match="is being loaded by another process"):
                    attempt()
        finally:
            loader.kill()
    whole_or_absent_and_then_finished(tmp_path, games, memory)


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX limits")
def test_a_load_that_runs_out_of_room_leaves_each_game_whole_or_absent(tmp_path, games, memory):
    command = [sys.executable, "-c", LOADER, games, tmp_path, "200000"]
    failed = subprocess.run(command, capture_output=True, text=True)
    assert (
        failed.returncode == 1 and "cannot be written" in failed.stderr and "Traceback" not in failed.stderr
    )
    whole_or_absent_and_then_finished(tmp_path, games, memory)


def test_readers_share_a_store_and_keep_a_writer_out(folder, games):
    with open_store(folder) as one, open_store(folder) as other:
        assert one.query("ASK { ?game a bb:Game }") and other.query("ASK { ?game a bb:Game }")
        with pytest.raises(StoreError, match="is in use"):
            load(games, folder)
    with pytest.raises(StoreError, match="is closed"):
        one.query("ASK {}")


@pytest.mark.parametrize("name", ["notes.txt", "catalog.sqlite"])
def test_a_folder_that_is_not_a_store_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("Buy milk, and then some more milk. " * 20)
    with pytest.raises(StoreError, match="not a store"):
        load(SAMPLE, tmp_path)
    assert [(one.name, one.stat().st_size) for one in tmp_path.iterdir()] == [(name, 700)]


def test_a_reader_makes_no_folder(tmp_path):
    with pytest.raises(StoreError, match="there is no store"):
        open_store(tmp_path / "absent")
    assert not list(tmp_path.iterdir())


def test_a_newer_format_is_refused(tmp_path):
    load([], tmp_path)
    catalog = sqlite3.connect(tmp_path / "catalog.sqlite")
    catalog.execute("PRAGMA user_version = 2")
    catalog.close()
    for attempt in (lambda: load(SAMPLE, tmp_path), lambda: open_store(tmp_path)):
        with pytest.raises(StoreError, match="has format 2"):
            attempt()


def test_an_rdflib_graph_sees_the_whole_store(folder):
    with open_store(folder) as store:
        graph = store.graph()
        assert len(graph.query("SELECT ?play { ?play a bb:HomeRun }")) == 6
        assert len(list(graph.subjects(None, graph.namespace_manager.expand_curie("bb:Team")))) >= 2
        assert len(graph) == len(store.query("SELECT * { ?s ?p ?o }"))


def test_a_store_gives_the_stories_of_the_files(tmp_path):
    load(SAMPLE, tmp_path)
    stories = recap(Stored(tmp_path))
    assert stories == recap(SAMPLE) and NOTICE in stories[0].notice


def test_a_mapped_domain_has_a_store_of_its_own(tmp_path):
    sample = SAMPLE.parents[2] / "soccer/sample.json"
    load(sample, tmp_path, domain="soccer")
    stories = recap(Stored(tmp_path), domain="soccer")
    assert stories and set(map(repr, stories)) == set(map(repr, recap(sample, domain="soccer")))
    with pytest.raises(StoreError, match="holds the domain soccer"):
        open_store(tmp_path)


def test_each_named_query_is_described_and_finds_what_it_should():
    slam = game(date="2005-07-03", b9="S8 S8.1-2 S8.2-3;1-2 HR/F7.3-H;2-H;1-H")
    solo = game(date="2005-07-04", b1="HR/F7")
    known = dataset([*read(SAMPLE), slam, solo])
    answers = {name: list(known.query(one.text)) for name, one in named_queries().items()}
    assert all(one.description and not known.vet(one.text) for one in named_queries().values())
    assert [row["date"] for row in answers["walk-off-grand-slams"]] == ["2005-07-03"]
    assert answers["biggest-comebacks"][0]["deficit"] == 4
    assert answers["strikeout-leaders"][0]["strikeouts"] > 5 and len(answers["biggest-plays"]) > 5
    assert answers["save-leaders"] == [{"player": "Keith Foulke", "saves": 1}]
    assert {name for name, rows in answers.items() if not rows} == {"cycles"}


def test_team_totals_count_a_tiebreaker_and_not_the_postseason():
    stages = Stage.REGULAR, Stage.PLAYOFF, Stage.WORLD_SERIES
    games = [
        replace(game(date=f"2005-10-0{day}", b1="HR/F7"), stage=one) for day, one in enumerate(stages, 1)
    ]
    assert [row["games"] for row in dataset(games).query(named_queries()["team-totals"].text)] == [2, 2]


@pytest.mark.corpus
def test_team_totals_by_sparql_equal_the_game_logs(corpus, tmp_path):
    rows = game_logs(corpus / "retrosheet", 2005, days=2)
    load(corpus / "retrosheet/2005eve.zip", tmp_path, game=map(game_id, rows))
    with open_store(tmp_path) as store:
        assert len(rows) > 10 and queried_totals(store) == logged_totals(rows)
