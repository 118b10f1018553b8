"""Games and planning problems as files for other programs."""

import functools
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from perspective_nlg import batch
from perspective_nlg.api.domains import BASEBALL, DomainKey, Libraries
from perspective_nlg.api.games import games_of
from perspective_nlg.api.inputs import Source, StrPath, Which, filters_of
from perspective_nlg.api.running import chosen, stream, writer_of
from perspective_nlg.api.stores import Stored
from perspective_nlg.baseball.game_json import to_json
from perspective_nlg.briefing import briefs
from perspective_nlg.errors import LibraryError, NoStoryError, PnlgError
from perspective_nlg.publishing import files
from perspective_nlg.request import Request
from perspective_nlg.subjects import Subject


@dataclass(frozen=True, slots=True)
class Export:
    """The text of a file, and its name."""

    name: str
    text: str

    def save(self, folder: StrPath) -> Path:
        return files.write(Path(folder), self.name, self.text)


Exports = Generator[Export | PnlgError, None, None]


def export_games(source: Source, **which: Unpack[Which]) -> Exports:
    """GAME.json for each game, with its season figures, or the error that stands in its place."""
    for game in games_of(source, filters_of(**which)):
        yield game if isinstance(game, PnlgError) else Export(f"{game.id}.json", to_json(game))


def export_hddl(
    source: Source | Stored,
    request: Request | None = None,
    *,
    domain: str = BASEBALL,
    library: Libraries = (),
    jobs: int | None = 1,
    **which: Unpack[Which],
) -> Exports:
    """GAME-PERSPECTIVE-domain.hddl and -problem.hddl for each story that `recap_batch` would give.

    The problem is the one whose plan was told, with any cut in the budget that the real words forced.
    """
    request, key = request or Request(), DomainKey.of(domain, library)
    subjects = chosen(key, source, request, which)
    work = functools.partial(_problems, key, request)
    return stream(batch.run(work, subjects, jobs=jobs))


def _problems(key: DomainKey, request: Request, subject: Subject) -> list[Export | PnlgError]:
    from perspective_nlg.planning.hddl import HddlWriter, outcome  # Slow to import, and only HDDL plans.
    from perspective_nlg.planning.planner import Planner
    from perspective_nlg.realization.realizer import Realizer
    from perspective_nlg.writer import STORY

    writer, facts = writer_of(key), subject.facts()
    domain, base = writer.domain, writer.know(facts)
    realizer = Realizer(domain.grammar, domain.lexicon, request.style)
    found: list[Export | PnlgError] = []
    for brief in briefs(domain, base, subject.id, facts, request):
        try:
            written = writer.write(base, brief, realizer)
        except (NoStoryError, LibraryError) as error:
            found.append(error)
            continue
        name = f"{subject.id}-{brief.perspective}"
        remarks = [f"{name}: {written.headline}", outcome(written.plan), facts.notice]
        # A new planner, so that the domain holds nothing of earlier stories.
        with Planner(domain.rhetoric).pose(written.candidates, STORY, written.budget, brief.price) as posed:
            hddl = HddlWriter(posed, key.name)
            found.append(Export(f"{name}-domain.hddl", hddl.domain()))
            found.append(Export(f"{name}-problem.hddl", hddl.problem(name, remarks)))
    return found
