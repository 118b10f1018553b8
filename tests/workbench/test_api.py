import io
import json
import socket
import zipfile

import pytest
from click.testing import CliRunner

import perspective_nlg as pnlg
from perspective_nlg.api.explanations import explainer
from perspective_nlg.cli import main
from perspective_nlg.publishing.explanation import render_explanation
from tests.workbench.serving import GAME, SAMPLE, client_of, sample_as


@pytest.fixture(scope="module")
def client():
    with client_of() as client:
        yield client


def told(story):
    return {key for sentence in story["sentences"] for key in sentence["keys"]}


def test_a_game_has_its_sides_people_and_plays(client):
    game = client.get(GAME).json()
    assert (game["away"], game["home"]) == ("Toronto Blue Jays", "Boston Red Sox")
    assert {"id": "ramim002", "name": "Manny Ramirez"} in game["people"]
    assert [play["key"] for play in game["plays"]] == [play.id for play in pnlg.plays(SAMPLE)]
    assert sum(play["runs"] for play in game["plays"] if play["half"] == "bottom") == 6
    assert game["plays"][-1]["win_probability"] == 1
    assert game["tables"][0]["summary"] and "Retrosheet" in game["notice"]


def test_recaps_from_a_kept_knowledge_base_are_those_of_a_fresh_one(client):
    for options in (
        {"focus": "Ortiz", "audience": "expert", "length": "short"},
        {"seed": 3, "length": 90, "drop": ["Ramirez:7"], "perspective": "away"},
        {},
        {"seed": 4},
        {"seed": 5, "length": 90, "perspective": "away"},
    ):
        stories = client.post(f"{GAME}/recaps", json=options).json()["stories"]
        for sentence in (sentence for story in stories for sentence in story["sentences"]):
            assert bool(sentence.pop("keys")) == bool(sentence["plays"])
        fresh = pnlg.render(pnlg.recap(SAMPLE, **options), "json")
        assert stories == [json.loads(line) for line in fresh.splitlines()]


def test_a_play_is_pinned_and_dropped_by_its_key(client):
    def keys(**options):
        return told(
            client.post(f"{GAME}/recaps", json={"perspective": "home", **options}).json()["stories"][0]
        )

    plain = keys()
    assert "3" not in plain and "3" in keys(pin=["3"])
    assert min(plain) not in keys(drop=[min(plain)])


def test_a_story_that_cannot_be_written_is_an_error_in_its_place(client):
    answer = client.post(f"{GAME}/recaps", json={"length": 2}).json()
    assert not answer["stories"] and len(answer["errors"]) == 3


def test_explanations_are_those_of_the_command(client):
    home, options = (
        explainer(SAMPLE, pnlg.Request("home", "short")),
        {"perspective": "home", "length": "short"},
    )
    for rivals in (False, True):
        answer = client.post(f"{GAME}/explanation", json=options | {"rivals": rivals})
        assert answer.json() == json.loads(render_explanation(home.explain(rivals), "json"))
    answer, expected = client.post(f"{GAME}/why-not", json=options | {"thing": 3}).json(), home.why_not(3)
    assert answer["why_not"] == json.loads(render_explanation(expected, "json"))["why_not"]
    assert answer["text"] == render_explanation(expected)


@pytest.mark.parametrize(
    ("path", "options", "status", "words"),
    [
        ("/api/games/NYA1/recaps", {}, 404, "NYA1"),
        (f"{GAME}/recaps", {"length": "epic"}, 400, "flash"),
        (f"{GAME}/recaps", {"seed": "x"}, 400, "seed"),
        (f"{GAME}/recaps", {"pin": ["999"]}, 422, "999"),
        (f"{GAME}/recaps", {"focus": "Ramires"}, 422, "did you mean"),
        (f"{GAME}/explanation", {"perspective": "all"}, 400, "one perspective"),
        (f"{GAME}/why-not", {}, 400, "thing"),
        ("/api/library", {}, 405, "Not Allowed"),
    ],
)
def test_a_bad_request_gets_its_cause(client, path, options, status, words):
    answer = client.post(path, json=options)
    assert answer.status_code == status and words in answer.json()["error"]


def test_uploads_are_listed_searched_and_told():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("one.json", sample_as("A/1 é", Ramirez="Quill"))
        archive.writestr("two.json", sample_as("B2"))
    with client_of() as client:
        assert len(client.post("/api/games?name=both.zip", content=packed.getvalue()).json()["games"]) == 2
        listing = client.get("/api/games?q=jays+2005-07&offset=1&limit=1").json()
        assert (listing["total"], [game["id"] for game in listing["games"]]) == (3, ["B2"])
        assert client.get("/api/games?q=yankees").json() == {"total": 0, "games": []}
        recaps = client.post("/api/games/A%2F1%20%C3%A9/recaps", json={"length": "flash"}).json()
        assert "Quill" in recaps["stories"][0]["text"]

        client.post("/api/games", content=sample_as("A/1 é", Ramirez="Vellum"))
        assert "Vellum" in client.get("/api/games/A%2F1%20%C3%A9").text
        refused = client.post("/api/games?name=notes.txt", content=b"Buy milk").json()
        assert not refused["games"] and refused["errors"][0].startswith("notes.txt: holds no games")


def test_saving_a_library_file_changes_the_text_or_shows_the_fault(tmp_path):
    (tmp_path / "grammar/baseball").mkdir(parents=True)
    plan = tmp_path / "planner/baseball/99-mine.plan"
    plan.parent.mkdir(parents=True)
    with client_of(library=[str(tmp_path)]) as client:
        before = client.get("/api/library").json()
        plan.write_text("operator oops oops\n")
        broken = client.get("/api/library").json()
        assert not before["errors"] and broken["version"] != before["version"]
        assert "99-mine.plan:1" in broken["errors"][0] and "^" in broken["errors"][0]
        assert client.post(f"{GAME}/recaps", json={}).json() == {"stories": [], "errors": broken["errors"]}
        assert client.post(f"{GAME}/explanation", json={}).status_code == 409
        assert client.get(GAME).status_code == 200

        plan.unlink()
        frames = "grammar/baseball/10-plays.frames"
        (tmp_path / frames).write_text(
            (SAMPLE.parents[3] / frames).read_text().replace(": homer\n", ": tater\n")
        )
        assert "tater" in client.post(f"{GAME}/recaps", json={}).text


def test_the_openapi_description_has_every_route_and_the_manual_names_each(client):
    paths = client.get("/openapi.json").json()["paths"]
    manual = (SAMPLE.parents[3] / "docs/workbench.md").read_text()
    operations = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    assert len(operations) == 13
    assert [one for one in operations if f"`{one}" not in manual] == []


def test_the_command_stops_at_a_busy_port_or_with_no_game():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = CliRunner().invoke(main, ["serve", "--port", str(taken.getsockname()[1])])
    assert busy.exit_code == 1 and "give --port" in busy.stderr
    empty = CliRunner().invoke(main, ["serve", "--port", "0", "missing.zip"])
    assert empty.exit_code == 1 and "no such file" in empty.stderr
