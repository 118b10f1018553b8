"""`pnlg explain` in each format."""

import functools
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pyoxigraph as ox
import pytest
import rdflib

from perspective_nlg import Note, Request, UsageError
from perspective_nlg.api.explanations import explain_batch, explainer
from perspective_nlg.paths import BUILTIN
from perspective_nlg.publishing.diagram import ROW
from perspective_nlg.publishing.explanation import FORMATS, render_explanation, tree
from perspective_nlg.publishing.provenance import PREFIXES
from perspective_nlg.publishing.reasons import Explanation, Grounds
from tests.cli.running import NOTICE, SAMPLE, pnlg, records, write_games
from tests.explaining.fair import fair
from tests.publishing.stories import MARKUP, story

HOME = (SAMPLE, "--game", "BOS200507020", "--perspective", "home")


@functools.cache
def home():
    return explainer(SAMPLE, Request("home"))


@functools.cache
def explained():
    return home().explain()


def select(turtle, query):
    store = ox.Store()
    store.load(turtle, ox.RdfFormat.TURTLE)
    return [tuple(term.value for term in row) for row in store.query(query, prefixes=PREFIXES)]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


def test_the_terminal_gives_each_sentence_its_steps_wording_and_facts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = render_explanation(fair(Path("mine"), length=9).explain())
    assert [re.sub(r"(?<=\S)   +mine/", " @", line) for line in text.splitlines()[-12:]] == [
        "",
        "2. Ann Ash won the sprint.",
        "",
        "   Chosen under report",
        "   └ elaboration: won-race for result, worth 3 @planner/rhetoric.plan:20",
        "     │ “The older the winner, the more it is worth.”",
        "     │ with ?race = the sprint · ?age = 30 · ?one = Ann Ash",
        "     └ say won(the sprint)",
        "   Worded by",
        "   └ frame won @grammar/toy/toy.frames:3",
        "   Rests on",
        "   └ the sprint (Race)" + "races.csv:2".rjust(78),
    ]
    assert "beat plain-opening by 2.5" in text


def test_the_terminal_shows_every_operator_and_rival_in_100_columns():
    text = "".join(tree([explained(), home().why_not(3)], 100))
    assert max(map(len, text.splitlines())) <= 100
    words = " ".join(text.replace("│", " ").split())
    steps = [explained().plan]
    for step in steps:
        steps += step.steps
        assert all(one.name in words for one in (step, *step.rivals) if step.sentences or step.rivals)
    assert all(f"{n}. {one.text}" in words for n, one in enumerate(explained().story.sentences, 1))
    assert words.count(NOTICE) == 1


def test_the_json_is_the_recaps_with_the_plan_and_the_grounds():
    (recap,), (record,) = records("recap", *HOME), records("explain", *HOME)
    assert record | recap == record and len(record["grounds"]) == len(record["sentences"])
    angle = record["plan"]["steps"][0]["steps"][0]
    assert angle["rivals"][0]["margin"] > 0 and angle["bindings"]["game"] == "Blue Jays at Red Sox"


def test_why_not_answers_on_the_command_line():
    (record,) = records("explain", *HOME, "--why-not", "Hudson:2")
    answer = record["why_not"]
    assert (answer["kind"], answer["reason"]) == ("event", "no-match")
    assert answer["trial"]["story"]["text"] == records("recap", *HOME, "--pin", "Hudson:2")[0]["text"]
    words = " ".join(pnlg("explain", *HOME, "--why-not", "Hudson:2").stdout.split())
    assert answer["answer"] in words and answer["misses"][0]["place"] in words


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (("--why-not", "Wells"), 1, "could mean any of"),
        (("--why-not", "Ramirez:11"), 1, "no event, person or operator is known as 'Ramirez:11'"),
        (("--length", "vast"), 2, "a length is"),
        (("--note", "3", " "), 2, "a note is empty"),
    ],
)
def test_a_bad_question_gets_a_message_and_no_output(options, status, message):
    result = pnlg("explain", *HOME, *options, status=status)
    assert message in result.stderr and not result.stdout


def test_several_games_can_be_explained_but_why_not_needs_one(tmp_path):
    games = (write_games(tmp_path / "two.evn", 2), "--perspective", "home", "--length", "flash")
    assert len(records("explain", *games)) == 2
    assert "needs exactly one game" in pnlg("explain", *games, "--why-not", "3", status=2).stderr


def test_the_page_stands_alone_and_links_the_diagram_to_the_sentences():
    page = Page(render_explanation([explained(), home().why_not(3), explained()], "html"))
    ids, count = page.values("id"), len(explained().story.sentences)
    assert len(ids) == len(set(ids)) == 2 * count
    assert set(page.values("href")) == {f"#{one}" for one in ids}
    assert not page.values("src") and not {"script", "link"} & {tag for tag, _ in page.tags}
    assert "url(" not in page.text and NOTICE in page.text


def test_the_diagram_has_an_arc_from_each_satellite_to_its_nucleus():
    made = story()
    page = Page(
        render_explanation(Explanation(made, made.plan, (Grounds(),) * 2, 3, 9, 9, 0, True, 0), "html")
    )
    paths = [attributes for tag, attributes in page.tags if tag == "path"]
    rows = {
        kind: [re.findall(r"\d+", one["d"]) for one in paths if one["class"] == kind]
        for kind in ("stem", "arc")
    }
    ((_, nucleus, _),) = rows["stem"]
    assert [(int(arc[1]) - int(nucleus)) // ROW for arc in rows["arc"]] == [1, 2]
    assert all(abs(int(arc[-1]) - int(nucleus)) < ROW / 2 for arc in rows["arc"])
    assert "result" in page.text and "cause" in page.text


def test_sparql_follows_the_provenance_from_a_sentence_to_its_operators_and_input():
    turtle = render_explanation(explained(), "turtle")
    page = (BUILTIN / "docs/explanations.md").read_text("utf-8")
    lines, operators = (
        select(turtle, query) for query in re.findall(r"```sparql\n(.*?)```", page, re.DOTALL)
    )
    homer = next(
        n for n, line in enumerate(SAMPLE.read_text("utf-8").splitlines(), 1) if '"home_run"' in line
    )
    assert (SAMPLE.name, str(homer)) in lines
    assert {name for (name,) in operators} == set(explained().story.sentences[0].operators)
    margins = select(turtle, 'SELECT ?m { ?step rdfs:label "angle()" ; why:rival/why:margin ?m } ORDER BY ?m')
    assert [float(one) for (one,) in margins] == [
        one.margin for one in explained().plan.steps[0].steps[0].rivals
    ]


def test_the_rdf_uses_only_terms_that_prov_o_has_and_keeps_entities_apart_from_activities():
    turtle = render_explanation([explained(), *map(home().why_not, (3, "Ortiz:4", "last-resort"))], "turtle")
    graph = rdflib.Graph().parse(data=turtle, format="turtle")
    terms = {term for triple in graph for term in triple if term.startswith(PREFIXES["prov"])}
    assert len(terms) > 12 and all(term in rdflib.PROV for term in terms)
    kinds = {kind: set(graph.subjects(rdflib.RDF.type, rdflib.PROV[kind])) for kind in ("Entity", "Activity")}
    assert not kinds["Entity"] & kinds["Activity"]
    for name, domain, range_ in [
        ("wasGeneratedBy", "Entity", "Activity"),
        ("used", "Activity", "Entity"),
        ("wasDerivedFrom", "Entity", "Entity"),
        ("wasInformedBy", "Activity", "Activity"),
    ]:
        pairs = list(graph.subject_objects(rdflib.PROV[name]))
        assert pairs and all(start in kinds[domain] and end in kinds[range_] for start, end in pairs)
    assert ("no-match",) in select(
        turtle, "SELECT ?reason { ?answer why:reason ?reason ; why:trial/why:loss [] }"
    )


def test_an_editors_words_stay_text(tmp_path):
    words = f'{MARKUP} "quoted" \x1b[2J'
    noted = fair(tmp_path, notes=(Note("sprint", words),))
    text, line, page, turtle = (
        render_explanation([noted.explain(), noted.why_not("egg")], one) for one in FORMATS
    )
    assert "\x1b" not in text + page and "The editor's own words." in text
    assert words in json.loads(line.splitlines()[0])["text"]
    assert MARKUP in Page(page).text and "script" not in {tag for tag, _ in Page(page).tags}
    assert select(turtle, "SELECT ?text { ?one why:byEditor true ; prov:value ?text }") == [(words,)]


@pytest.mark.parametrize(("domain", "path"), [("soccer", "sample.json"), ("elections", "sample")])
def test_another_domain_is_explained_down_to_its_input(domain, path):
    outcomes = explain_batch(BUILTIN / "domain" / domain / path, domain=domain)
    facts = [fact for grounds in next(outcomes).grounds for fact in grounds.evidence]
    assert facts and all(fact.origins for fact in facts)
    assert any(origin.lines for fact in facts for origin in fact.origins)


def test_an_unknown_format_is_refused():
    with pytest.raises(UsageError, match="text, json, html, turtle"):
        render_explanation([], "pdf")
