"""Cuts an input of a given size from the corpus, in each format."""

import csv
import datetime
import json
import re
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import perspective_nlg as pnlg
from benchmarks.speed.corpus import TUNED_ON, Corpus, year_of
from perspective_nlg.api.inputs import successes
from perspective_nlg.authoring.scaffold import write_library


@dataclass(frozen=True, slots=True)
class Input:
    """`path` holds `count` of `unit`. `prose` is an article, or articles, about its games."""

    path: Path
    count: int
    unit: str = "games"
    prose: Path = Path()


def events(corpus: Corpus, count: int) -> Input:
    return Input(_event_file(corpus, corpus.chosen(count)), count)


def one_game(corpus: Corpus, innings: int) -> Input:
    """The season's game that is nearest to so many innings."""
    game = min(corpus.logged(corpus.year), key=lambda one: abs(one.outs - 6 * innings))
    file = _event_file(corpus, [game.id])
    return Input(file, len(pnlg.box(file)[0].plays), "plays")


def game_json(corpus: Corpus, count: int) -> Input:
    """These alone carry season figures."""
    exports = successes(pnlg.export_games(corpus.season, game=corpus.chosen(count)), None)
    return _zipped(corpus, {f"{number}.json": one.text for number, one in enumerate(exports)})


def statsapi(corpus: Corpus, count: int) -> Input:
    files = sorted((corpus.root / "statsapi/final").glob("*.json"))[:count]
    return _zipped(corpus, {file.name: file.read_text("utf-8") for file in files})


def statcrew(corpus: Corpus, count: int) -> Input:
    """The corpus has one such game, so it is played again on other days."""
    text = (corpus.root / "college/statcrew-2026.xml").read_text("utf-8")
    days = (datetime.date(2026, 3, 1) + datetime.timedelta(count + day) for day in range(count))
    games = {f"{day}.xml": re.sub(r' date="[^"]*"', f' date="{day:%m/%d/%Y}"', text) for day in days}
    return _zipped(corpus, games)


def text(corpus: Corpus, count: int) -> Input:
    """A few of the scorers' games contradict their own totals, and are passed over."""
    source = corpus.root / "college/ncaa-2014.tsv"
    header, *lines = source.read_text("utf-8").splitlines()
    ids = list(dict.fromkeys(line.split("\t")[0] for line in lines))[count : 3 * count + 3]
    sound = [game.id for game in pnlg.read(source, game=ids, on_error=lambda _: None)][:count]
    kept = [line for line in lines if line.split("\t")[0] in sound]
    return Input(_written(corpus, source.name, [header, *kept]), len(sound))


def store(corpus: Corpus, count: int) -> Input:
    pnlg.load(events(corpus, count).path, folder := corpus.fresh())
    return Input(folder, count)


def article(corpus: Corpus, sentences: int) -> Input:
    """The whole published story that is nearest to so many sentences, with its game."""
    rows = [row for row in _reports(corpus, "labelled") if row["extent"] == "whole"]
    row = min(rows, key=lambda one: abs(len(one["sentences"]) - sentences))
    prose = _written(corpus, "article.txt", [row["text"]])
    return Input(_event_file(corpus, [row["game"]]), len(row["sentences"]), "sentences", prose)


def articles(corpus: Corpus, count: int) -> Input:
    rows = _reports(corpus, "fragments")[:count]
    prose = _written(corpus, "articles.jsonl", (json.dumps(row | {"extent": "excerpt"}) for row in rows))
    return Input(_event_file(corpus, {row["game"] for row in rows}), len(rows), "articles", prose)


def library(corpus: Corpus, count: int) -> Input:
    list(write_library(folder := corpus.fresh() / "quiz"))
    return Input(folder, count, "libraries")


def soccer(corpus: Corpus, count: int) -> Input:
    cup = json.loads((corpus.root / "soccer/2018.json").read_bytes())
    cup["matches"] = cup["matches"][:count]
    return Input(_written(corpus, "cup.json", [json.dumps(cup)]), len(cup["matches"]), "matches")


def elections(corpus: Corpus, count: int) -> Input:
    folder, seats = corpus.fresh(), list[str]()
    for source in sorted((corpus.root / "elections").glob("*.csv")):
        header, *rows = csv.reader(source.read_text("utf-8-sig").splitlines())
        seat = header.index("ONS ID")
        seats = seats or list(dict.fromkeys(row[seat] for row in rows))[:count]
        with (folder / source.name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *(row for row in rows if row[seat] in seats)])
    return Input(folder, len(seats), "seats")


def news_stream(corpus: Corpus, count: int) -> Input:
    rows = _lines(corpus.root / "news/stream_allsides.jsonl")[:count]
    return Input(_written(corpus, "stream.jsonl", map(json.dumps, rows)), len(rows), "articles")


def news_events(corpus: Corpus, count: int) -> Input:
    """Three articles on each."""
    stories = _lines(corpus.root / "news/summ_allsides.jsonl")[count : 2 * count]
    rows = (json.dumps(one | {"story": story["id"]}) for story in stories for one in story["docs"])
    return Input(_written(corpus, "events.jsonl", rows), len(stories), "stories")


def _event_file(corpus: Corpus, ids: Iterable[str]) -> Path:
    games = []
    for game in sorted(ids):
        with zipfile.ZipFile(corpus.events(year_of(game))) as archive:
            name = next(name for name in archive.namelist() if name.startswith(f"{game[3:7]}{game[:3]}.EV"))
            whole = archive.read(name).decode("latin-1")
        start = whole.index(f"id,{game}")
        games += whole[start:].partition("\nid,")[0].splitlines()
    return _written(corpus, "games.EVN", games)


def _reports(corpus: Corpus, name: str) -> list[Any]:
    """The rows of recaps/NAME.jsonl that tell of a game of a regular season."""
    rows = _lines(corpus.root / f"recaps/{name}.jsonl")
    return [row for row in rows if year_of(row["game"]) != TUNED_ON and "04" <= row["game"][7:9] <= "09"]


def _lines(file: Path) -> list[Any]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def _written(corpus: Corpus, name: str, lines: Iterable[str]) -> Path:
    file = corpus.fresh() / name
    file.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return file


def _zipped(corpus: Corpus, games: Mapping[str, str]) -> Input:
    with zipfile.ZipFile(file := corpus.fresh() / "games.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in games.items():
            archive.writestr(name, content)
    return Input(file, len(games))
