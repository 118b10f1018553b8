"""Every feature but `fetch`, through each interface that has it, on a small input and a large one.

The command is a new process with its default jobs. Python and HTTP are warm. HTTP includes the upload, and
its CPU time is the server's. "Each further item" is the large run less the small, so it leaves out starting,
but for the command's workers, which one item does not need.
"""

import functools
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import perspective_nlg as pnlg
from benchmarks.processes import PNLG, Cost, run, timed
from benchmarks.speed import inputs
from benchmarks.speed.corpus import Corpus
from benchmarks.speed.inputs import Input
from benchmarks.speed.server import Server, serving
from benchmarks.tables import Row
from perspective_nlg.api.inputs import successes

Item = TypeVar("Item")

HEADER = (
    *("feature", "interface", "items", "small", "wall, ms", "CPU, ms", "large", "wall, ms", "CPU, ms"),
    *("CPU ms an item", "each further item"),
)
QUERY = "home-run-leaders"
#: More games than the server keeps, so that the large input drives out the small one that warmed it.
GAMES = (1, 9)


@dataclass(frozen=True, slots=True)
class Feature:
    """In `command`, {path} and {prose} are the input's. {out}, and the path given to `python`, are new."""

    name: str
    make: Callable[[Corpus, int], Input]
    sizes: tuple[int, ...]
    command: str
    python: Callable[[Input, Path], object] | None = None
    http: Callable[[Server, Input], object] | None = None


def _all(outcomes: Iterable[Item | pnlg.PnlgError]) -> list[Item]:
    return list(successes(outcomes, None))


def _sparql() -> str:
    return pnlg.named_queries()[QUERY].text


# fmt: off
def _recap_from(name: str, make: Callable[[Corpus, int], Input]) -> Feature:
    return Feature(
        f"recap from {name}", make, GAMES, "recap {path}",
        lambda given, _: pnlg.render(pnlg.recap(given.path)),
        lambda server, given: [server.post(game, "recaps") for game in server.add(given.path)],
    )


def _recap_as(format: str) -> Feature:
    return Feature(
        f"recap as {format}", inputs.events, GAMES, f"recap {{path}} --box --format {format}",
        lambda given, _: pnlg.render(pnlg.recap(given.path), format, box=True),
    )


def _recap_of(domain: str, make: Callable[[Corpus, int], Input], large: int) -> Feature:
    return Feature(
        domain, make, (1, large), f"recap {{path}} --domain {domain}",
        lambda given, _: pnlg.render(pnlg.recap(given.path, domain=domain)),
    )


def _export_rdf(format: str) -> Feature:
    return Feature(
        f"export {format}", inputs.events, (1, 20), f"export {{path}} --format {format}",
        lambda given, _: pnlg.export_rdf(given.path, io.BytesIO(), format),
    )


def _views(server: Server, given: Input) -> None:
    """The page asks for a story's summary and its two other views at once."""
    for story in server.upload(given.path, "/api/news/stories")["stories"]:
        server.ask("POST", "/api/news/views", json={"articles": story["articles"]})


FEATURES = (
    _recap_from("Retrosheet", inputs.events),
    _recap_from("statsapi", inputs.statsapi),
    _recap_from("StatCrew", inputs.statcrew),
    _recap_from("text", inputs.text),
    _recap_from("game JSON", inputs.game_json),
    Feature(
        "recap from a store", inputs.store, GAMES, "recap --store {path}",
        lambda given, _: pnlg.render(pnlg.recap(pnlg.Stored(given.path))),
    ),
    *map(_recap_as, ("markdown", "html", "json", "ninjs", "atom")),
    Feature(
        "explain", inputs.events, GAMES, "explain {path} --perspective neutral",
        lambda given, _: pnlg.render_explanation(
            _all(pnlg.explain_batch(given.path, pnlg.Request("neutral")))
        ),
        lambda server, given: [
            server.post(one, "explanation", rivals=True) for one in server.add(given.path)
        ],
    ),
    Feature(
        "why-not", inputs.one_game, (9, 20), "explain {path} --perspective neutral --why-not 2",
        lambda given, _: pnlg.render_explanation(pnlg.why_not(2, given.path, pnlg.Request("neutral"))),
        lambda server, given: server.post(server.add(given.path)[0], "why-not", thing="2"),
    ),
    Feature(
        "box", inputs.events, (1, 40), "box {path}",
        lambda given, _: pnlg.box(given.path),
        lambda server, given: list(map(server.open, server.add(given.path))),
    ),
    Feature("plays", inputs.one_game, (9, 20), "plays {path}", lambda given, _: pnlg.plays(given.path)),
    Feature(
        "query files", inputs.events, (1, 40), f"query {QUERY} {{path}}",
        lambda given, _: list(pnlg.query(_sparql(), given.path)),
        lambda server, given: server.query(_sparql(), server.add(given.path)),
    ),
    Feature(
        "query a store", inputs.store, (1, 100), f"query {QUERY} --store {{path}}",
        lambda given, _: _query_store(given.path),
        lambda server, _: server.query(_sparql()),
    ),
    Feature(
        "load", inputs.events, (1, 40), "load {path} --store {out}",
        lambda given, out: pnlg.load(given.path, out),
    ),
    Feature(
        "export game", inputs.events, (1, 200), "export {path} --format game --out {out}",
        lambda given, out: [one.save(out) for one in _all(pnlg.export_games(given.path))],
    ),
    Feature(
        "export hddl", inputs.events, (1, 4), "export {path} --format hddl --out {out}",
        lambda given, out: [one.save(out) for one in _all(pnlg.export_hddl(given.path))],
    ),
    *map(_export_rdf, ("turtle", "jsonld", "nquads", "rdfxml")),
    Feature(
        "align", inputs.article, (10, 100), "align {prose} {path}",
        lambda given, _: pnlg.align(given.prose, given.path),
    ),
    Feature(
        "retell", inputs.article, (10, 100), "recap {path} --article {prose}",
        lambda given, _: pnlg.render(pnlg.recap(given.path, article=given.prose)),
    ),
    Feature(
        "train", inputs.articles, (3, 30), "train {prose} {path} --out {out}",
        lambda given, out: pnlg.train(given.prose, given.path, out),
    ),
    Feature("new", inputs.library, (1,), "new {out}/quiz"),
    Feature("check a new library", inputs.library, (1,), "check {path}", lambda given, _: _check(given.path)),
    Feature(
        "check baseball", inputs.events, (1, 4), "check --domain baseball --sample {path}",
        lambda given, _: _check(None, "baseball", [given.path]),
    ),
    _recap_of("soccer", inputs.soccer, 32),
    _recap_of("elections", inputs.elections, 20),
    Feature(
        "news stories", inputs.news_stream, (10, 500), "news stories {path}",
        lambda given, _: pnlg.news_stories(given.path),
        lambda server, given: server.upload(given.path, "/api/news/stories"),
    ),
    Feature(
        "news summarize", inputs.news_events, (1, 10), "news summarize {path}",
        lambda given, _: pnlg.summarize(given.path),
        _views,
    ),
)
# fmt: on


def _query_store(folder: Path) -> None:
    with pnlg.open_store(folder) as store:
        list(store.query(_sparql()))


def _check(library: Path | None, domain: str | None = None, sample: Sequence[Path] = ()) -> None:
    for error in pnlg.check(library, domain=domain, sample=sample).errors:
        raise error


def rows(corpus: Corpus, match: str) -> Iterator[Row]:
    made = functools.cache(lambda make, size: make(corpus, size))
    with ExitStack() as stack:
        shared = functools.cache(lambda: stack.enter_context(serving()))
        for feature in (one for one in FEATURES if match in one.name):
            given = [made(feature.make, size) for size in feature.sizes]
            command = functools.partial(_command, feature.command, corpus)
            yield _row(feature.name, "CLI", given, list(map(command, given)))
            if feature.python:
                python = functools.partial(_python, feature.python, corpus)
                yield _row(feature.name, "Python", given, _warm(python, given))
            if feature.http and feature.make is inputs.store:
                yield _row(feature.name, "HTTP", given, [_from_store(feature.http, one) for one in given])
            elif feature.http:
                http = functools.partial(_http, feature.http, shared())
                yield _row(feature.name, "HTTP", given, _warm(http, given))


def _command(line: str, corpus: Corpus, given: Input) -> Cost:
    words = (word.format(path=given.path, prose=given.prose, out=corpus.fresh()) for word in line.split())
    return run(*PNLG, *words)


def _python(work: Callable[[Input, Path], object], corpus: Corpus, given: Input) -> Cost:
    return timed(functools.partial(work, given, corpus.fresh()))


def _http(work: Callable[[Server, Input], object], server: Server, given: Input) -> Cost:
    return server.timed(lambda: work(server, given))


def _from_store(work: Callable[[Server, Input], object], given: Input) -> Cost:
    with serving("--store", given.path) as server:
        return _warm(functools.partial(_http, work, server), [given])[0]


def _warm(measure: Callable[[Input], Cost], given: Sequence[Input]) -> list[Cost]:
    """The small input warms up, and is timed last, when caches are least likely to hold it."""
    measure(given[0])
    return [measure(one) for one in reversed(given)][::-1]


def _row(name: str, interface: str, given: Sequence[Input], costs: Sequence[Cost]) -> Row:
    cells = []
    for one, cost in zip(given, costs, strict=True):
        cells += [str(one.count), f"{cost.wall * 1e3:,.0f}", f"{cost.cpu * 1e3:,.0f}"]
    more, each = given[-1].count - given[0].count, f"{costs[-1].cpu / given[-1].count * 1e3:,.1f}"
    further = f"{(costs[-1].cpu - costs[0].cpu) / more * 1e3:,.1f}" if more else ""
    return name, interface, given[0].unit, *cells, *[""] * (6 - len(cells)), each, further
