import datetime
import re
import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib

import perspective_nlg as pnlg
from perspective_nlg.paths import BUILTIN
from tests.cli.running import NOTICE, RAMIREZ, SAMPLE, write_games
from tests.games import game
from tests.overlays import changed

BB = rdflib.Namespace("https://perspective-nlg.example/ontology/baseball#")
STYLE = BUILTIN / "docs/house-style.toml"


def test_every_exported_name_exists_and_no_other():
    assert [getattr(pnlg, name).__name__ for name in pnlg.__all__] == pnlg.__all__
    assert not hasattr(pnlg, "nothing")


def test_reading_takes_paths_and_filters(tmp_path):
    file = write_games(tmp_path / "games.EVA", 3)
    assert len(pnlg.read(file)) == len(pnlg.read([str(file)], team="TOR")) == 3
    for which in ({"game": "BOS200507020"}, {"date": "2005-07-02"}, {"date": datetime.date(2005, 7, 2)}):
        assert [one.id for one in pnlg.read(file, **which)] == ["BOS200507020"]


def test_a_bad_input_is_raised_unless_a_function_takes_it():
    with pytest.raises(pnlg.InputError, match=r"absent\.zip"):
        pnlg.read([SAMPLE, "absent.zip"])
    errors = []
    (card,) = pnlg.box([SAMPLE, "absent.zip"], on_error=errors.append)
    assert (card.home.runs, [error.source for error in errors]) == (6, ["absent.zip"])


@pytest.mark.parametrize(
    "call",
    [
        lambda: pnlg.read(SAMPLE, date="July"),
        lambda: pnlg.read([7]),
        lambda: pnlg.read([game(), SAMPLE]),
        lambda: pnlg.recap(game(), team="BOS"),
        lambda: pnlg.recap_batch(SAMPLE, pnlg.Request(length="epic")),
    ],
)
def test_a_senseless_call_is_a_usage_error(call):
    with pytest.raises(pnlg.UsageError):
        call()


def test_a_path_a_game_and_a_batch_give_the_same_stories():
    stories = pnlg.recap(SAMPLE, length="short")
    assert len(stories) == 3
    assert pnlg.recap(pnlg.read(SAMPLE)[0], length="short") == stories
    assert list(pnlg.recap_batch(SAMPLE, pnlg.Request(length="short"))) == stories


def test_threads_write_the_same_stories(tmp_path):
    file, request = write_games(tmp_path / "games.EVA", 4), pnlg.Request(length="short")
    with ThreadPoolExecutor(3) as executor:
        assert list(pnlg.recap_batch(file, request, executor=executor)) == pnlg.recap(file, length="short")


def test_a_seed_changes_the_wording():
    assert len({pnlg.recap(SAMPLE, perspective="home", seed=seed)[0].text for seed in range(3)}) > 1


def test_one_pin_needs_no_list():
    play = pnlg.plays(SAMPLE)[0]
    (story,) = pnlg.recap(SAMPLE, perspective="home", pin=int(play.id), notes={"Ramirez:7": "Wow."})
    told = [(one["inning"], one["batter"]) for sentence in story.sentences for one in sentence.plays]
    assert (1, "johnr008") in told
    assert [sentence.plays for sentence in story.sentences if sentence.editor] == [(RAMIREZ,)]


def test_the_example_style_shows_every_key_and_takes_effect():
    assert set(tomllib.loads(STYLE.read_text("utf-8"))) == set(pnlg.Style.__struct_fields__)
    for story in pnlg.recap(SAMPLE, style=STYLE):
        assert "Ramírez" in story.text
        assert not re.search(r"\b(Ramirez|RBIs|beat|blast)\b", story.text)


def test_an_edit_to_a_library_is_seen_by_the_next_call(tmp_path):
    file = tmp_path / "ontology/baseball/mine.ttl"
    file.parent.mkdir(parents=True)
    for name in ("One", "Two"):
        file.write_text(f"<{BB[name]}> a <{rdflib.OWL.Class}> .")
        assert pnlg.query(f"ASK {{ bb:{name} a owl:Class }}", library=tmp_path)


def test_a_query_sees_inferred_classes_and_the_ontology_and_gives_plain_values():
    slam = game(b3="W W.1-2 W.2-3;1-2 HR/F7.3-H;2-H;1-H")
    answer = pnlg.query(
        """SELECT ?name ?inning ?nothing {
             ?play a bb:GrandSlam ; bb:batter/rdfs:label ?name ; bb:inningNumber ?inning .
             bb:GrandSlam a owl:Class }""",
        slam,
    )
    assert list(answer) == [{"name": "Sam Sawyer", "inning": 3, "nothing": None}]
    assert NOTICE in answer.notices[0]


def test_games_in_one_dataset_have_the_inferences_that_each_has_alone():
    games = [
        game(t1="HR/F7", b9="W HR/F7.1-H"),
        game(date="2005-07-03", b1="HR/F7 HR/F7", t8="HR/F7 HR/F7 HR/F7"),
    ]
    query = "SELECT * { ?thing a ?class FILTER (isIRI(?thing) && isIRI(?class)) }"
    first, second, both = (set(pnlg.query(query, source).terms) for source in (*games, games))
    assert first != second and both == first | second


def test_a_term_that_the_ontology_lacks_is_a_warning():
    with pytest.warns(pnlg.UnknownTermWarning, match="did you mean GrandSlam"):
        assert not pnlg.query("ASK { ?play a bb:Grandslam }", SAMPLE)


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ("SELECT ?x WHERE {\n  ?x a bb:Game ]\n}", "]"),
        ("SELEC ?x WHERE { ?x a bb:Game }", "SELEC"),
        ("SELECT ?x WHERE { ?x a xx:Game . ?x ?p ?o }", "xx:Game"),
        ("SELECT ?x {\n\t?x rdfs:label 'Peña' } ORDR BY ?x", "ORDR"),
        ("SELECT ?x { ?x a bb:Game\n", "bb:Game"),
    ],
)
def test_a_syntax_error_draws_a_caret_under_the_word_at_fault(query, fault):
    with pytest.raises(pnlg.BadQueryError) as caught:
        pnlg.query(query)
    _, line, caret = str(caught.value).splitlines()
    assert line[caret.index("^") :].startswith(fault)


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { service silent <URL> { ?s ?p ?o } }",
        "ASK { \\u0053ERVICE <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
        "DELETE WHERE { ?s ?p ?o }",
        "SELECT (<URL>(1) AS ?x) {}",
    ],
)
def test_a_query_can_neither_call_out_nor_change_the_store(query):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        with pytest.raises(pnlg.BadQueryError):
            pnlg.query(query.replace("URL", f"http://127.0.0.1:{server.getsockname()[1]}/"))
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_graph_is_rdflibs_with_the_prefixes_and_the_notice():
    graph = pnlg.graph(SAMPLE)
    homers = set(graph.subjects(rdflib.RDF.type, BB.HomeRun))
    assert homers and homers == {row.play for row in graph.query("SELECT ?play { ?play a bb:HomeRun }")}
    assert NOTICE in graph.serialize(format="nt")


def test_a_library_that_would_replace_a_reference_table_is_refused_and_not_ignored(tmp_path):
    folder = changed(tmp_path, "domain/baseball/teams.csv", "Red Sox", "Pilgrims")
    with pytest.raises(pnlg.LibraryError, match=r"teams\.csv.*cannot replace"):
        pnlg.recap(SAMPLE, library=folder)


def test_a_librarys_lexicon_adds_a_verb_and_keeps_the_others(tmp_path):
    (folder := tmp_path / "grammar/baseball").mkdir(parents=True)
    (folder / "lexicon.toml").write_text('regular_verbs = ["toss"]')
    (folder / "house.frames").write_text("frame ejection(?e): {?e.person} <be toss>")
    assert "was tossed" in pnlg.recap(SAMPLE, perspective="neutral", library=tmp_path)[0].text


def test_a_total_beside_an_ungrouped_variable_is_named_as_the_fault():
    with pytest.raises(pnlg.BadQueryError, match="must be in GROUP BY"):
        pnlg.query("SELECT ?who (COUNT(?play) AS ?n) { ?play bb:batter ?who }")


def test_a_steal_is_not_labelled_as_the_batters():
    labels = [play.label for play in pnlg.plays(game(t1="S8 SB2 K K K"))]
    assert labels[:2] == ["top 1, Al Abbott: single", "top 1, stolen base with Ben Baker at bat"]
