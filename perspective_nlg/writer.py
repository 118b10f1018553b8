"""Writes the stories of one subject: know, then for each perspective plan, say and count."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from perspective_nlg.assembly import assemble
from perspective_nlg.briefing import Brief, briefs
from perspective_nlg.checking import TOP_GOAL
from perspective_nlg.errors import LibraryError, NoStoryError, PnlgError
from perspective_nlg.garbage import uncollected
from perspective_nlg.knowledge.base import KnowledgeBase
from perspective_nlg.library import Domain
from perspective_nlg.planning.candidates import Candidates, Task
from perspective_nlg.planning.planner import Planner
from perspective_nlg.planning.tree import Plan
from perspective_nlg.publishing.story import Story
from perspective_nlg.realization.discourse import UnsayableError
from perspective_nlg.realization.realizer import Realized, Realizer
from perspective_nlg.request import Request
from perspective_nlg.subjects import Facts, Subject

STORY = Task(TOP_GOAL, ())
_MAX_ATTEMPTS = 60

#: As `Planner.plan`.
Planning = Callable[[Candidates, Task, int, float], Plan | None]


@dataclass(frozen=True, slots=True)
class Written:
    """`candidates` and `budget`, in estimated words, are those that the plan was made with."""

    plan: Plan
    headline: str
    sentences: list[Realized]
    candidates: Candidates
    budget: int


class Writer:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.planner = Planner(domain.rhetoric)

    def know(self, facts: Facts) -> KnowledgeBase:
        return KnowledgeBase(self.domain.reasoner, facts.turtle)

    @uncollected()
    def stories(self, subject: Subject, request: Request) -> list[Story]:
        """Raises InputError if the request names something that this subject lacks."""
        stories = []
        for attempt in self.attempts(subject, request):
            if isinstance(attempt, PnlgError):
                raise attempt
            stories.append(attempt)
        return stories

    def attempts(self, subject: Subject, request: Request) -> Iterator[Story | PnlgError]:
        """For each perspective, its story or the reason why it has none."""
        facts = subject.facts()
        base = self.know(facts)
        realizer = Realizer(self.domain.grammar, self.domain.lexicon, request.style)
        for brief in briefs(self.domain, base, subject.id, facts, request):
            try:
                written = self.write(base, brief, realizer)
                yield assemble(self.domain, facts, brief, written.plan, written.headline, written.sentences)
            except (NoStoryError, LibraryError) as error:
                yield error

    def write(
        self, base: KnowledgeBase, brief: Brief, realizer: Realizer, planning: Planning | None = None
    ) -> Written:
        """Word costs are estimates, so a story that runs over is planned again with less. It is never cut."""
        directions, budget = brief.directions, brief.words
        candidates = Candidates(self.domain.rhetoric, base, brief.scope, directions)
        for _ in range(_MAX_ATTEMPTS):
            try:
                plan = (planning or self.planner.plan)(candidates, STORY, budget, brief.price)
            except NoStoryError as error:
                raise NoStoryError(f"{brief.subject}: no {brief.perspective} story: {error}") from None
            if not plan:
                break
            try:
                title = next((span.headline for span in plan.root.spans() if span.headline), None)
                headline = realizer.headline(title, brief.scope, brief.seed) if title else ""
                sentences = realizer.sentences(plan.root, brief.scope, brief.seed)
            except UnsayableError as error:
                directions = replace(directions, barred={*directions.barred, error.message})
                candidates = Candidates(self.domain.rhetoric, base, brief.scope, directions)
                continue
            excess = sum(len(sentence.text.split()) for sentence in sentences) - brief.words
            if excess <= 0:
                return Written(plan, headline, sentences, candidates, budget)
            budget = plan.words - max(1, excess // 2)
        unworded = ", ".join(sorted({task.name for task in directions.barred}))
        raise NoStoryError(
            f"{brief.subject}: no {brief.perspective} story fits in {brief.words} words"
            + f" without {unworded}, which no frame can word: a value is unknown or a word is banned"
            * bool(unworded)
        )
