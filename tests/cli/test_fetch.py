"""`pnlg fetch` against a server on loopback. No test can reach a default address."""

import asyncio
import email.utils
import gzip
import io
import json
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from perspective_nlg import sources
from perspective_nlg.api.fetching import Fetching
from perspective_nlg.baseball import downloading
from tests.cli.running import NOTICE, SAMPLE, pnlg, records
from tests.games import event_text

SEASON = "/events/2005eve.zip"
SCHEDULE = "/api/v1/schedule?sportId=1&date={}&hydrate=team".format
FEED = "/api/v1.1/game/{}/feed/live".format
DAY = "2024-06-11"


def zipped(text, name="2005BOS.EVA"):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return data.getvalue()


ZIP = zipped(event_text())


def answer(body=b"", status=200, **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return send


def feed(number, state="F"):
    status = {"abstractGameState": "Final" if state in "FOD" else "Live", "codedGameState": state}
    return json.dumps({"gamePk": number, "gameData": {"status": status}, "liveData": {}}).encode()


def schedule(*games):
    def fixture(number, away, home, state="F"):
        clubs = {"away": {"team": {"abbreviation": away}}, "home": {"team": {"abbreviation": home}}}
        return {"gamePk": number, "teams": clubs, "status": {"codedGameState": state}}

    return json.dumps({"dates": [{"games": [fixture(*game) for game in games]}]}).encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        queue = self.server.answers.get(self.path, [answer(status=404)])
        reply = queue.pop(0) if len(queue) > 1 else queue[0]
        with suppress(OSError):
            (reply if callable(reply) else answer(reply))(self)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    """`answers` has each path's replies in turn; the last is repeated. `waits` are recorded, not waited."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.answers, mock.asked, mock.waits = {}, [], []
        mock.url = f"http://127.0.0.1:{mock.server_port}"
        for name in ("PNLG_RETROSHEET_URL", "PNLG_MLB_URL"):
            monkeypatch.setenv(name, mock.url)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("PNLG_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(downloading, "time", SimpleNamespace(sleep=mock.waits.append, time=time.time))
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


def kept(folder):
    return sorted(file.name for file in folder.rglob("*") if file.is_file())


def test_a_season_is_fetched_once_with_its_terms_and_its_path_can_be_read(server, tmp_path):
    server.answers[SEASON] = [ZIP]
    first, second = (pnlg("fetch", "retrosheet", 2005) for _ in range(2))
    assert first.stdout == second.stdout == f"{tmp_path / 'cache/retrosheet/2005eve.zip'}\n"
    assert NOTICE in first.stderr and NOTICE in second.stderr
    assert server.asked == [SEASON]
    assert "Red Sox" in pnlg("box", first.stdout.strip()).stdout


def test_a_season_comes_again_on_refresh_or_if_the_copy_is_damaged(server):
    server.answers[SEASON] = [ZIP]
    file = Path(pnlg("fetch", "retrosheet", 2005).stdout.strip())
    pnlg("fetch", "retrosheet", 2005, "--refresh")
    file.write_bytes(ZIP.replace(b"Sawyer", b"Lawyer"))
    pnlg("fetch", "retrosheet", 2005)
    assert (len(server.asked), file.read_bytes()) == (3, ZIP)


def test_options_set_the_address_and_the_folder_and_a_password_is_never_shown(server, tmp_path):
    server.answers["/mirror" + SEASON] = [answer(status=301, Location="/moved")]
    server.answers["/moved"] = [answer(gzip.compress(ZIP), Content_Encoding="gzip")]
    base = server.url.replace("//", "//me:secret@") + "/mirror/"
    result = pnlg("fetch", "retrosheet", 2004, 2005, "--base-url", base, "--out", tmp_path / "o", status=1)
    assert f"{server.url}/mirror/events/2004eve.zip: the server answers 404" in result.stderr
    assert "secret" not in result.stderr
    assert (result.stdout, server.waits) == (f"{tmp_path / 'o/2005eve.zip'}\n", [])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b"<html>Sign in</html>", "not a sound zip"),
        (event_text().encode(), "not a sound zip"),
        (ZIP[:-30], "not a sound zip"),
        (zipped(event_text(date="2004-07-02")), "of 2005's event files"),
        (answer(ZIP[:100], Content_Length=len(ZIP)), "after 4 tries"),
        (answer(b"plain", Content_Encoding="gzip"), "after 4 tries"),
        (answer(status=302, Location=SEASON), "redirects more than"),
        (answer(b"x" * 200_000), "over the limit"),
        (answer(gzip.compress(b"x" * 200_000), Content_Encoding="gzip"), "over the limit"),
    ],
    ids=["page", "unzipped", "cut", "year", "dropped", "not-gzip", "loop", "big", "unpacks-big"],
)
def test_a_bad_download_never_replaces_a_good_one(server, tmp_path, monkeypatch, reply, cause):
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 100_000)
    server.answers[SEASON] = [ZIP, reply]
    file = Path(pnlg("fetch", "retrosheet", 2005).stdout.strip())
    result = pnlg("fetch", "retrosheet", 2005, "--refresh", status=1)
    assert cause in result.stderr
    assert (result.stdout, file.read_bytes(), kept(tmp_path)) == ("", ZIP, [file.name])


def test_retries_back_off_and_end(server):
    server.answers[SEASON] = [answer(status=503)]
    assert "503 Service Unavailable, after 4 tries" in pnlg("fetch", "retrosheet", 2005, status=1).stderr
    assert server.waits == [1, 2, 4]


def test_retry_after_is_honoured_as_seconds_or_a_date(server):
    asked = ("7", email.utils.formatdate(time.time() + 40, usegmt=True), "soon")
    server.answers[SEASON] = [*(answer(status=429, Retry_After=wait) for wait in asked), ZIP]
    pnlg("fetch", "retrosheet", 2005)
    assert server.waits == [7, pytest.approx(35, abs=5), 4]


def test_a_server_that_asks_for_a_long_wait_is_asked_nothing_more(server):
    server.answers[SEASON] = [answer(status=429, Retry_After=3600)]
    assert "3,600 s; try again later" in pnlg("fetch", "retrosheet", 2005, 2006, status=1).stderr
    assert (server.asked, server.waits) == ([SEASON], [])


@pytest.mark.parametrize("opening", [b"X-Slow: ", b"\r\n"], ids=["headers", "body"])
def test_a_server_that_drips_bytes_is_timed_out(server, opening):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\n" + opening)
        for _ in range(400):
            handler.wfile.write(b"x")
            time.sleep(0.05)

    server.answers[SEASON] = [drip, ZIP]
    assert "time-out of 1 s; trying again" in pnlg("fetch", "retrosheet", 2005, "--timeout", 1).stderr


def test_only_a_final_game_is_not_fetched_again(server):
    server.answers[SCHEDULE(DAY)] = [schedule((1, "TOR", "BOS"), (2, "TEX", "LAD"), (3, "SD", "SEA"))]
    server.answers |= {FEED(1): [feed(1)], FEED(2): [feed(2, "I"), feed(2)], FEED(3): [feed(3, "O")]}
    runs = [pnlg("fetch", "mlb", DAY) for _ in range(3)]
    assert [server.asked.count(FEED(number)) for number in (1, 2, 3)] == [1, 2, 3]
    assert [Path(line).read_bytes() for line in runs[2].stdout.splitlines()][:2] == [feed(1), feed(2)]
    assert "non-commercial" in runs[0].stderr


def test_a_team_has_both_games_of_a_doubleheader_and_none_of_another_day(server):
    games = [(1, "TOR", "BOS"), (2, "TOR", "BOS"), (3, "TOR", "BOS", "D"), (4, "SD", "SEA")]
    server.answers = {SCHEDULE(DAY): [schedule(*games)]} | {FEED(n): [feed(n)] for n in range(1, 5)}
    found = pnlg("fetch", "mlb", DAY, "--team", "bos").stdout.splitlines()
    assert [Path(line).name for line in found] == [f"{DAY}-TOR-at-BOS-{n}.json" for n in (1, 2)]
    assert "BOS, SD, SEA, TOR" in pnlg("fetch", "mlb", DAY, "--team", "NYY", status=1).stderr


@pytest.mark.parametrize("bad", [b"<html>", feed(9), feed(1)[:-5], b'{"a":' * 50_000], ids=range(4))
def test_a_bad_feed_is_not_kept_and_the_others_are(server, tmp_path, bad):
    server.answers[SCHEDULE(DAY)] = [schedule((1, "TOR", "BOS"), (2, "../../SD", "SEA"))]
    server.answers |= {FEED(1): [bad], FEED(2): [feed(2)]}
    assert f"{FEED(1)}: the answer is" in pnlg("fetch", "mlb", DAY, status=1).stderr
    assert kept(tmp_path / "cache/mlb") == kept(tmp_path) == [f"{DAY}-SD-at-SEA-2.json"]


def test_a_day_without_games_is_an_error(server):
    server.answers[SCHEDULE(DAY)] = [b'{"dates": []}']
    assert f"no game on {DAY}" in pnlg("fetch", "mlb", DAY, status=1).stderr


@pytest.mark.parametrize("words", [["mlb", "4/7/25"], ["retrosheet", "05"], ["mlb", DAY, "--base-url", "/x"]])
def test_wrong_usage_asks_the_server_nothing(server, words):
    pnlg("fetch", *words, status=2)
    assert server.asked == []


WATCHED = """
import json, sys
from perspective_nlg.cli import main
for words in json.loads(sys.argv[1]):
    events = set()
    sys.addaudithook(lambda event, _: event.startswith("socket.") and events.add(event))
    try:
        main(words)
    except SystemExit as end:
        assert not end.code, words
    print("WATCHED", words[0], bool(events))
"""


def test_no_other_command_opens_a_socket(server, tmp_path):
    server.answers[SEASON] = [ZIP]
    (tmp_path / "story.txt").write_text("Ramirez homered in the seventh.")
    game, flash = str(SAMPLE), ["--perspective", "home", "--length", "flash"]
    commands = [
        ["recap", game, *flash],
        ["explain", game, *flash],
        ["box", game],
        ["plays", game],
        ["query", "ASK { ?s ?p ?o }", game],
        ["export", game, "--format", "game"],
        ["align", "story.txt", game],
        ["new", "fair"],
        ["fetch", "retrosheet", "2005"],
    ]
    words = [sys.executable, "-c", WATCHED, json.dumps(commands)]
    done = subprocess.run(words, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    watched = [line.split()[1:] for line in done.stdout.splitlines() if line.startswith("WATCHED")]
    assert watched == [[name, str(name == "fetch")] for name, *_ in commands]


@pytest.mark.corpus
def test_a_real_season_and_a_real_day_are_fetched_and_read(server, corpus):
    live = next((corpus / "statsapi/final").glob("777242_*")).read_bytes()
    server.answers = {
        "/events/2020eve.zip": [(corpus / "retrosheet/2020eve.zip").read_bytes()],
        SCHEDULE("2022-07-04"): [(corpus / "statsapi/schedule/2022-07-04.json").read_bytes()],
        SCHEDULE("2025-07-04"): [(corpus / "statsapi/schedule/2025-07-04.json").read_bytes()],
        FEED(777242): [live],
    }
    assert (
        len(records("box", pnlg("fetch", "retrosheet", 2020).stdout.strip(), "--game", "ANA202009052")) == 1
    )
    assert Path(pnlg("fetch", "mlb", "2025-07-04", status=1).stdout.strip()).read_bytes() == live
    failures = {
        pnlg("fetch", "mlb", "2022-07-04", "--team", code, status=1).stderr for code in ("NYM", "NYN")
    }
    assert len(failures) == 1 and "feed/live: the server answers 404" in failures.pop()


def test_python_can_fetch_inside_a_running_event_loop(server, tmp_path):
    async def notebook():
        return list(Fetching(server.url, 5, tmp_path, False, print, print).retrosheet([2005]))

    server.answers[SEASON] = [ZIP]
    (file,) = asyncio.run(notebook())
    assert file.read_bytes() == ZIP
