"""What the baseball ontology and its rules say of small games, and that HermiT agrees."""

import ast
import copy
import functools
import io
import shutil
from pathlib import Path

import owlready2 as owl
import pyoxigraph as ox
import pytest

from perspective_nlg.baseball.facts import plays
from perspective_nlg.baseball.facts.naming import ONTOLOGY
from perspective_nlg.baseball.subjects import GameSubject, read_subjects
from perspective_nlg.knowledge.base import KnowledgeBase, members
from perspective_nlg.knowledge.inference import Reasoner
from perspective_nlg.knowledge.ontology import local_name
from perspective_nlg.knowledge.sparql import RDF_TYPE
from perspective_nlg.library import Library
from perspective_nlg.subjects import Filters
from tests.games import game

DOMAIN = Library().domain("baseball", [])
REASONER = DOMAIN.reasoner
DEFINED = {one.name for one in REASONER.ontology.world.classes() if one.equivalent_to}
LOADED = "W W.1-2 W.2-3;1-2"
GAMES = {
    # 1-0, 1-2, 4-2, 4-3, 4-4 in the ninth, 4-5 in the tenth.
    "see-saw": {
        "t1": "K K D7@BCX S8.2-H 8/F",
        "b1": "S8 HR.1-H",
        "t2": "S8 D7.1-3 HR.3-H;2-H",
        "b2": "D7 E6.2-3 K 64(1)3/GDP",
        "b5": "HR",
        "b9": "pitcher hitter HR",
        "t10": "pitcher K K K",
        "b10": "HR",
    },
    # The leadoff man bats in the first twice, and then in the second and the third.
    "rout": {
        "b1": "S8 W.1-2 W.2-3;1-2 W.3-H;2-3;1-2 HR.3-H;2-H;1-H W W.1-2 K K D7.2-H;1-H K",
        "b2": f"{LOADED} K K W.3-H;2-3;1-2 W.3-H;2-3;1-2 T9.3-H;2-H;1-H K",
        "b3": f"{LOADED} K K W.3-H;2-3;1-2 W.3-H;2-3;1-2 HR.3-H;2-H;1-H K",
    },
    "called": {"b1": "HR", "called_after": "t6", "number": 1, "t6": "S8 K K K"},
    "homers": {"t1": "W", "b1": "HR " * 10, "innings": 5},
}


@functools.cache
def facts(name):
    if name not in GAMES:
        return next(read_subjects([DOMAIN.sample], Filters())).facts()
    return GameSubject(game(date=f"2005-08-0{list(GAMES).index(name) + 1}", **GAMES[name])).facts()


@functools.cache
def known(name):
    return KnowledgeBase(REASONER, facts(name).turtle)


def every(name, kind):
    return [row["x"] for row in known(name).select(f"{{ ?x a bb:{kind} }}")]


def shown(node, path):
    """The values at the end of a path, individuals by their labels."""
    values = [node]
    for name in path.split("."):
        values = [end for value in values for end in members(value.get(name))]
    return ", ".join(value if isinstance(value, str) else repr(value) for value in values)


#: Each feature of five plays of the see-saw game.
PLAYS = (
    "top 1, Cal Carter",
    "top 1, Dan Dalton",
    "top 2, Hal Harper",
    "bottom 2, Zeke Zimmer",
    "bottom 2, Cy Bishop",
)
FEATURES = {
    "inningNumber": "1|1|2|2|2",
    "atBatNumber": "3|4|13|18|20",
    "pitchCount": "3||||",
    "homeScore": "0|0|2|2|2",
    "visitScore": "0|0|1|4|4",
    "team.id": "TOR|TOR|TOR|BOS|BOS",
    "pitcher.id": "bosp1|bosp1|bosp1|torp1|torp1",
    "batter.id": "tor3|tor4|tor8|bos7|bos9",
    "onFirst.id": "||||bos7",
    "onSecond.id": "|tor3|tor7|bos6|",
    "onThird.id": "||tor6||bos6",
    "outsAdded": "0|0|0|0|2",
    "baseHit": "2|1|4|0|0",
    "rbi": "0|1|3|0|0",
    "doublePlay": "False|False|False|False|True",
    "runnersStranded": "0|0|0|0|1",
    "homerun": "False|False|True|False|False",
    "extraBaseHit": "True|False|True|False|False",
    "error": "False|False|False|True|False",
    "typeOfPlay": "double|single|home_run|error|out",
}


@pytest.mark.parametrize("feature", FEATURES)
def test_an_at_bat_has_each_feature(feature):
    plays = {repr(play).partition(":")[0]: play for play in every("see-saw", "AtBat")}
    assert "|".join(shown(plays[name], feature) for name in PLAYS) == FEATURES[feature]


def test_walks_and_strikeouts_are_features_too():
    plays = [play for play in every("rout", "AtBat") if repr(play).startswith("bottom 1")]
    marks = ["W" * play.get("walk") + "K" * play.get("strikeOut") or "-" for play in plays]
    assert "".join(marks) == "-WWW-WWKK-K"


#: A class, a game, a path from each member, and what it gives.
CLASSES = [
    *(
        (kind, "see-saw", "innings", "10")
        for kind in ("ExtraInningGame", "OneRunGame", "SeeSawGame", "WalkOffGame")
    ),
    ("ShortenedGame", "called", "innings", "6"),
    ("DoubleheaderGame", "called", "gameNumber", "1"),
    ("Rout", "rout", "margin", "18"),
    ("BigInning", "rout", "runs", "7|5|6"),
    ("ScoringPlay", "see-saw", "inningNumber", "1|1|2|5|9|10"),
    ("TwoOutRBI", "see-saw", "batter", "Dan Dalton"),
    ("LeadChangingPlay", "see-saw", "batter", "Ted Tanner|Hal Harper"),
    ("StrandingPlay", "see-saw", "batter", "Ed Ellis|Cy Bishop"),
    ("GoAheadPlay", "see-saw", "inningNumber", "1|1|2|10"),
    ("TyingPlay", "see-saw", "inningNumber", "9"),
    ("WalkOff", "see-saw", "inningNumber", "10"),
    ("DecisivePlay", "see-saw", "inningNumber", "10"),
    ("DecisivePlay", "rout", "batter", "Vic Vance"),
    ("GrandSlam", "rout", "inningNumber", "1|3"),
    ("SoloHomeRun", "see-saw", "inningNumber", "5|9|10"),
    ("PinchHitHomeRun", "see-saw", "batter", "Don Conley"),
    ("InningEndingDoublePlay", "see-saw", "batter", "Cy Bishop"),
    ("BasesLoadedWalk", "rout", "inningNumber", "1|2|2|3|3"),
    ("Start", "see-saw", "player.id", "torp1|bosp1"),
    ("Relief", "see-saw", "player.id", "torp2|bosp2"),
    ("CompleteGame", "rout", "player.id", "torp1|bosp1"),
    ("Shutout", "rout", "player.id", "bosp1"),
    ("QualityStart", "see-saw", "player.id", "torp1"),
    ("Cycle", "rout", "player.id", "bos1"),
    ("MultiHomerGame", "homers", "player.id", "bos1"),
    ("NoHitter", "rout", "team.id", "BOS"),
    ("PerfectGame", "rout", "team.id", "BOS"),
    ("NoHitter", "homers", "team.id", ""),
    # Made by rules.
    ("Rally", "see-saw", "lastScoringPlay.runs", "1|2|3|1|1|1"),
    ("Rally", "rout", "scoringPlay.runs", "1, 4, 2|1, 1, 3|1, 1, 4"),
    ("Game", "see-saw", "leadChanges", "3"),
    ("Comeback", "see-saw", "size", "2"),
    ("Comeback", "see-saw", "endedBy.batter", "Don Conley"),
    ("Comeback", "rout", "size", ""),
    ("BlownLead", "see-saw", "peak", "top 2"),
    ("UnansweredRuns", "see-saw", "size", "3"),
    ("UnansweredRuns", "rout", "size", ""),
    ("WastedChance", "see-saw", "label", "bottom 2"),
    ("NoHitBid", "called", "player.id", "bosp1"),
    ("NoHitBid", "rout", "player.id", ""),
    ("BlownSave", "see-saw", "player.id", "torp2"),
    ("PitchingStaff", "see-saw", "member.id", "torp1, torp2|bosp1, bosp2"),
    ("Infield", "rout", "member.id", "tor2, tor4, tor6, tor8|bos2, bos4, bos6, bos8"),
    ("Outfield", "rout", "member.id", "tor1, tor3, tor5|bos1, bos3, bos5"),
    ("RunProducers", "called", "member.id", "bos1"),
    ("Bullpen", "see-saw", "runs", "2|0"),
]


@pytest.mark.parametrize(("kind", "name", "path", "expected"), CLASSES)
def test_a_class_has_just_its_members(kind, name, path, expected):
    assert "|".join(shown(one, path) for one in every(name, kind)) == expected


def test_a_batted_out_is_classed_by_its_trajectory():
    kinds = {"Groundout": "ground", "Flyout": "fly", "Lineout": "line", "Popout": "pop"}
    for kind, trajectory in kinds.items():
        outs = [one for one in every("called", "BattedOut") if one.get("trajectory") == trajectory]
        assert every("called", kind) == outs != []


def test_people_with_one_surname_are_namesakes():
    base = KnowledgeBase(REASONER, facts("called").turtle.replace('"Sawyer"', '"Abbott"'))
    assert {row["x"].get("id") for row in base.select("{ ?x bb:namesake ?y }")} == {"tor1", "bos1"}


def undeclared(turtle):
    quads = list(ox.parse(turtle, ox.RdfFormat.TURTLE))
    ontology = REASONER.ontology
    properties = {quad.predicate.value for quad in quads} - {RDF_TYPE.value, *ontology.properties.values()}
    objects = {quad.object.value for quad in quads if "/ontology/" in quad.object.value}
    return properties | (objects - ontology.subjects)


@pytest.mark.parametrize("name", [*GAMES, "sample"])
def test_every_term_of_a_games_facts_is_declared(name):
    assert undeclared(facts(name).turtle) == set()


def test_every_term_that_the_code_can_state_is_declared():
    """Some are stated only of rare games, so this reads the calls of `describe`."""
    calls = [
        call
        for file in Path(plays.__file__).parent.glob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "describe"
    ]
    properties = {
        keyword.arg.rpartition("_")[2] for call in calls for keyword in call.keywords if keyword.arg
    }
    classes = {
        one.value.rpartition(":")[2] for call in calls for one in call.args if isinstance(one, ast.Constant)
    }
    classes |= {
        *plays._OUTCOMES.values(),
        *plays._RUNNING.values(),
        *(kind for kind, _ in plays._MARKS.values()),
    }
    assert {"stoleHome", "Balk", "Ejection"} <= properties | classes
    assert properties - set(REASONER.ontology.properties) == set()
    assert classes - set(REASONER.ontology.classes) == set()


def classes_in(store):
    return {
        (quad.subject.value, local_name(quad.object.value))
        for quad in store.quads_for_pattern(None, RDF_TYPE, None)
        if "/data/" in quad.subject.value
    }


def stated(name):
    """A game's facts and what the rules made of them, without what the ontology gave.

    HermiT is slow, so this leaves out the pitches and the numbers and strings that no axiom reads. Of a
    made-up game it keeps one individual for each combination of classes, with what the axioms read.
    """
    store, full = ox.Store(), known(name).store
    store.load(facts(name).turtle, ox.RdfFormat.TURTLE)
    for rule in REASONER.rules:
        store.extend([ox.Quad(*triple) for triple in full.query(rule.query, prefixes=REASONER.prefixes)])
    read = {term for axiom in REASONER.ontology.axioms for term in axiom.reads}
    if name in GAMES:
        kept = {row["x"].classes: row["x"].term for row in known(name).select("{ ?x bb:game ?game }")}
        wanted = {*kept.values(), ox.NamedNode(facts(name).iri)}
        return [
            quad
            for quad in store
            if quad.subject in wanted and quad.predicate.value in {*read, RDF_TYPE.value}
        ]
    return [
        quad
        for quad in store
        if "/pitch/" not in quad.subject.value
        and (quad.predicate.value in read or not isinstance(quad.object, ox.Literal))
    ]


def ours(quads, reasoner=REASONER):
    store = ox.Store()
    store.extend(quads)
    reasoner.classify(store)
    return classes_in(store)


def hermits(quads):
    """Raises if the ontology and the facts are inconsistent."""
    world = owl.World()
    individual = ox.NamedNode("http://www.w3.org/2002/07/owl#NamedIndividual")
    names = {quad.subject for quad in quads}
    triples = [*(quad.triple for quad in quads), *(ox.Triple(name, RDF_TYPE, individual) for name in names)]
    text = REASONER.ontology.ntriples() + ox.serialize(triples, format=ox.RdfFormat.N_TRIPLES)
    world.get_ontology("urn:test").load(fileobj=io.BytesIO(text), format="ntriples")
    owl.sync_reasoner_hermit(world, debug=0)
    assert list(world.inconsistent_classes()) == []
    return {
        (name.value, above.name)
        for name in names
        for kind in world[name.value].is_a
        if isinstance(kind, owl.ThingClass)
        for above in kind.ancestors() - {owl.Thing}
    }


@pytest.fixture(scope="module")
def answer():
    quads = [quad for name in (*GAMES, "sample") for quad in stated(name)]
    return quads, hermits(quads)


@pytest.mark.skipif(not shutil.which("java"), reason="HermiT needs Java")
class TestHermit:
    def test_hermit_infers_the_same_classes(self, answer):
        quads, inferred = answer
        assert ours(quads) == inferred
        assert DEFINED - {kind for _, kind in inferred} == set()

    def test_a_missing_axiom_would_be_noticed(self, answer):
        quads, inferred = answer
        ontology = copy.copy(REASONER.ontology)
        ontology.axioms = tuple(one for one in ontology.axioms if "#SoloHomeRun>" not in one.query)
        missed = inferred - ours(quads, Reasoner(ontology, (), REASONER.prefixes))
        assert {kind for _, kind in missed} == {"SoloHomeRun"}

    def test_a_contradiction_would_be_noticed(self):
        play = ox.NamedNode("https://toy.example/play")
        with pytest.raises(owl.OwlReadyInconsistentOntologyError):
            hermits([ox.Quad(play, RDF_TYPE, ox.NamedNode(ONTOLOGY + kind)) for kind in ("Single", "Walk")])


def test_an_ejection_is_labelled_with_its_person():
    played = game(t1=["K", 'com,"ej,tor2,P,umpi901,Balls and strikes"'])
    (row,) = KnowledgeBase(REASONER, GameSubject(played).facts().turtle).select("{ ?x a bb:Ejection }")
    assert repr(row["x"]) == "ejection of Ben Baker"
