"""Writes and explains the stories of shelved games, and keeps the latest games' knowledge bases."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from typing import Any

from perspective_nlg.api.domains import BASEBALL, DomainKey, loaded
from perspective_nlg.api.running import writer_of
from perspective_nlg.assembly import assemble
from perspective_nlg.briefing import Brief, briefs
from perspective_nlg.checking import BrokenLibraryError
from perspective_nlg.errors import LibraryError, NoStoryError, PnlgError
from perspective_nlg.explaining.explainer import Explainer
from perspective_nlg.finding import Finder
from perspective_nlg.garbage import uncollected
from perspective_nlg.knowledge.base import KnowledgeBase, Node
from perspective_nlg.planning.candidates import Candidates, Task
from perspective_nlg.planning.tree import Plan
from perspective_nlg.publishing import jsonl
from perspective_nlg.publishing.explanation import render_explanation
from perspective_nlg.publishing.formats import with_tables
from perspective_nlg.realization.layout import events_of
from perspective_nlg.realization.realizer import Realizer
from perspective_nlg.request import Request
from perspective_nlg.subjects import Facts
from perspective_nlg.workbench import schema
from perspective_nlg.workbench.limits import RefusedError
from perspective_nlg.workbench.shelf import Shelved
from perspective_nlg.writer import Writer, Written

KEPT_GAMES = 8
KEPT_PLANS = 24


@dataclass(frozen=True, slots=True)
class _Known:
    id: str
    writer: Writer
    facts: Facts
    base: KnowledgeBase
    _plans: dict[object, Plan | None] = field(default_factory=dict)

    def write(self, brief: Brief, request: Request) -> Written:
        """A plan does not depend on the seed, so the latest are kept, and a new seed is only worded."""

        def plan(candidates: Candidates, goal: Task, words: int, price: float) -> Plan | None:
            key = (
                repr(replace(request, seed=0)),
                brief.perspective,
                words,
                frozenset(candidates.directions.barred),
            )
            if key not in self._plans:
                if len(self._plans) >= KEPT_PLANS:
                    del self._plans[next(iter(self._plans))]
                self._plans[key] = self.writer.planner.plan(candidates, goal, words, price)
            return self._plans[key]

        realizer = Realizer(self.writer.domain.grammar, self.writer.domain.lexicon, request.style)
        return self.writer.write(self.base, brief, realizer, plan)

    def briefs(self, request: Request) -> list[Brief]:
        return list(briefs(self.writer.domain, self.base, self.id, self.facts, request))


class Desk:
    """For one thread at a time."""

    def __init__(self, library: Sequence[str]) -> None:
        self._library = library
        self._known = functools.lru_cache(KEPT_GAMES)(_know)
        self._faults = functools.lru_cache(1)(_faults)
        #: The latest library that had no fault.
        self.sound = DomainKey.of(BASEBALL, ())

    def library(self) -> schema.Library:
        key = DomainKey.of(BASEBALL, self._library) if self._library else self.sound
        faults = self._faults(key)
        if not faults:
            self.sound = key
        manifest = loaded(self.sound).manifest
        lengths = sorted(manifest.lengths, key=lambda name: manifest.lengths[name].words)
        return schema.Library(key.digest, faults, lengths, manifest.audiences)

    def sound_key(self) -> DomainKey:
        """For what is not a story, which need not fail while an operator is being mended."""
        self.library()
        return self.sound

    def game(self, game: Shelved) -> schema.Game:
        known = self._known(self.sound_key(), game)
        root, finder = known.base.node(known.facts.iri), Finder(known.base, game.id)
        people = [schema.Person(one.get("id"), repr(one)) for one in finder.all("Person") if one.get("id")]
        return schema.Game(
            game.id,
            game.date,
            game.title,
            known.facts.iri,
            known.facts.notice,
            known.facts.tables,
            repr(root.get("homeTeam")),
            repr(root.get("awayTeam")),
            sorted(people, key=lambda person: person.name),
            [_play(one) for one in finder.all("Event") if one.get("id")],
        )

    @uncollected()
    def recaps(self, game: Shelved, request: Request) -> schema.Recaps:
        if faults := self.library().errors:
            return schema.Recaps([], faults)
        known, recaps = self._known(self.sound, game), schema.Recaps([], [])
        for brief in known.briefs(request):
            try:
                recaps.stories.append(_story(known, brief, request))
            except (NoStoryError, LibraryError) as error:
                recaps.errors.append(str(error))
        return recaps

    def explanation(self, game: Shelved, request: Request, rivals: bool) -> dict[str, Any]:
        return dict(json.loads(render_explanation(self._explainer(game, request).explain(rivals), "json")))

    def why_not(self, game: Shelved, request: Request, thing: str) -> dict[str, Any]:
        answer = self._explainer(game, request).why_not(thing)
        return {**json.loads(render_explanation(answer, "json")), "text": render_explanation(answer)}

    def _explainer(self, game: Shelved, request: Request) -> Explainer:
        if faults := self.library().errors:
            raise RefusedError(HTTPStatus.CONFLICT, "\n".join(faults))
        known = self._known(self.sound, game)
        brief, *others = known.briefs(request)
        if others:
            names = ", ".join(one.perspective for one in (brief, *others))
            raise RefusedError(HTTPStatus.BAD_REQUEST, f"choose one perspective of {names}")
        return Explainer(known.writer, known.facts, known.base, request, brief)


def _faults(key: DomainKey) -> list[str]:
    try:
        loaded(key)
    except PnlgError as error:
        return list(map(str, error.errors if isinstance(error, BrokenLibraryError) else [error]))
    return []


def _know(key: DomainKey, game: Shelved) -> _Known:
    writer, facts = writer_of(key), game.subject().facts()
    return _Known(game.id, writer, facts, writer.know(facts))


def _play(play: Node) -> schema.Play:
    inning, half = play.get("inningNumber"), play.get("half").get("topOrBottom")
    return schema.Play(
        play.get("id"), play.iri, repr(play), inning, half, play.get("runs"), play.get("winProbability")
    )


def _story(known: _Known, brief: Brief, request: Request) -> dict[str, Any]:
    domain, written = known.writer.domain, known.write(brief, request)
    story = assemble(domain, known.facts, brief, written.plan, written.headline, written.sentences)
    record: dict[str, Any] = jsonl.record(with_tables(story, box=False))
    for sentence, realized in zip(record["sentences"], written.sentences, strict=True):
        keys = (event.get("id") for message in realized.messages for event in events_of(message))
        sentence["keys"] = list(dict.fromkeys(filter(None, keys)))
    return record
