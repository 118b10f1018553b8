"""Runs the operators' conditions against the knowledge base, from the top goal down."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from perspective_nlg.errors import LibraryError
from perspective_nlg.knowledge.base import KnowledgeBase, Node, Row, Value, members
from perspective_nlg.knowledge.expressions import Call, Scope
from perspective_nlg.planning.operators import (
    Condition,
    Depth,
    Let,
    Operator,
    Part,
    Pattern,
    Rhetoric,
    Test,
)

MAX_DEPTH = 40
MAX_CANDIDATES = 20_000
MAX_SOLUTIONS = 50_000
#: What telling a pinned fact earns: more than any story's other content is worth.
PIN_UTILITY = 10_000

Arguments = tuple[Value, ...]


class Task(NamedTuple):
    """A goal or a message, with its arguments."""

    name: str
    arguments: Arguments

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(repr, self.arguments))})"


class Candidate(Struct, frozen=True, eq=False):
    """One way to apply an operator. `parts` holds, for each part, the argument lists that it may take."""

    operator: Operator
    arguments: Arguments
    bindings: Row
    utility: float
    history: Arguments
    headline: Arguments
    parts: tuple[tuple[Arguments, ...], ...]


@dataclass(frozen=True, slots=True)
class Directions:
    """What is ruled in or out: facts to tell, facts to leave unsaid, and messages that cannot be worded."""

    pinned: Collection[Node] = ()
    dropped: Collection[Node] = ()
    barred: Collection[Task] = ()


@dataclass(slots=True)
class Candidates:
    """Every goal that the top goal can lead to with its candidates, and every message with its facts."""

    rhetoric: Rhetoric
    base: KnowledgeBase
    scope: Scope
    directions: Directions = field(default_factory=Directions)
    goals: dict[Task, list[Candidate]] = field(default_factory=dict)
    messages: dict[Task, tuple[Arguments, ...] | None] = field(default_factory=dict)
    _open: list[Task] = field(default_factory=list)
    _indexes: dict[tuple[str, tuple[str, ...]], dict[Arguments, list[Row]]] = field(default_factory=dict)
    _count: int = 0

    def __post_init__(self) -> None:
        self.scope.steps = 0

    def achieve(self, goal: Task) -> list[Candidate]:
        found = self.goals.get(goal)
        if found is None:
            operators = self.rhetoric.goals[goal.name]
            if goal in self._open or len(self._open) > MAX_DEPTH:
                raise LibraryError(f"the goal {goal} leads back to itself without end", operators[0].place)
            self._open.append(goal)
            found = self.goals[goal] = [way for one in operators for way in self._apply(one, goal.arguments)]
            self._open.pop()
        return found

    def solutions(self, operator: Operator, arguments: Arguments, upto: int | None = None) -> list[Row]:
        """The bindings that pass the operator's conditions (or the first `upto` of them)."""
        rows = [dict(zip(operator.parameters, arguments, strict=True))]
        for condition in operator.conditions[:upto]:
            if len(rows) == 1:
                rows = self.satisfy(condition, rows[0])
            else:
                rows = [found for row in rows for found in self.satisfy(condition, row)]
            if not rows:
                break
        return rows

    def satisfy(self, condition: Condition, row: Row) -> list[Row]:
        if isinstance(condition, Test):
            return [row] if condition.expression.evaluate(row, self.scope) else []
        if isinstance(condition, Let):
            return [{**row, condition.variable: condition.expression.evaluate(row, self.scope)}]
        if isinstance(condition, Pattern):
            return self.match(condition, row)
        return condition.rows(row, self.scope)

    def match(self, pattern: Pattern, row: Row) -> list[Row]:
        """A pattern is run once, with only the request's variables bound, and joined to each row."""
        shared = tuple([name for name in pattern.variables if name in row])
        index = self._indexes.get((pattern.text, shared))
        if index is None:
            known = self.scope.variables
            given = {name: known[name] for name in pattern.variables if name in known and name not in row}
            solutions = self.base.select(pattern.text, given, MAX_SOLUTIONS + 1)
            if len(solutions) > MAX_SOLUTIONS:
                cause = f"this pattern matches in more than {MAX_SOLUTIONS:,} ways; narrow it"
                raise LibraryError(cause, pattern.place)
            index = self._indexes[pattern.text, shared] = {}
            for found in solutions:
                index.setdefault(tuple(found.get(name) for name in shared), []).append(found)
        matches = index.get(tuple([row[name] for name in shared]), ())
        self.scope.spend(len(matches), pattern.place)
        return [{**row, **found} for found in matches]

    def _apply(self, operator: Operator, arguments: Arguments) -> list[Candidate]:
        best: dict[object, Candidate] = {}
        for row in self.solutions(operator, arguments):
            self._count += 1
            if self._count > MAX_CANDIDATES:
                cause = (
                    f"the operators apply in more than {MAX_CANDIDATES:,} ways; narrow this one's conditions"
                )
                raise LibraryError(cause, operator.place)
            found = self._candidate(operator, arguments, row)
            if found:
                key = (found.history, found.headline, found.parts)
                if key not in best or found.utility > best[key].utility:
                    best[key] = found
        return list(best.values())

    def _candidate(self, operator: Operator, arguments: Arguments, row: Row) -> Candidate | None:
        parts = []
        for part in operator.parts:
            calls = {self.arguments(part.call, one): None for one in self._repetitions(part, row)}
            usable: Callable[[Task], object] = self._sayable if part.inform else self.achieve
            possible = tuple([call for call in calls if usable(Task(part.call.name, call))])
            if not part.optional and len(possible) < len(calls):
                return None
            parts.append(possible)
        headline = self.arguments(operator.headline, row) if operator.headline else ()
        if operator.headline and Task(operator.headline.name, headline) in self.directions.barred:
            return None
        utility = operator.utility.evaluate(row, self.scope) if operator.utility else 0
        if not isinstance(utility, int | float):
            raise LibraryError(f"the utility of {operator.name} is {utility!r}, not a number", operator.place)
        history = tuple([one.fact.subject.evaluate(row, self.scope) for one in operator.history])
        return Candidate(operator, arguments, row, utility, history, headline, tuple(parts))

    def _repetitions(self, part: Part, row: Row) -> list[Row]:
        if not part.each:
            return [row]
        if part.each.pattern:
            return part.each.selection.sift(self.match(part.each.pattern, row), row, self.scope)
        return part.each.selection.rows(row, self.scope)

    def arguments(self, call: Call, row: Row) -> Arguments:
        return tuple([argument.evaluate(row, self.scope) for argument in call.arguments])

    def _sayable(self, message: Task) -> bool:
        if message not in self.messages:
            declared = self.rhetoric.messages[message.name]
            row = dict(zip(declared.parameters, message.arguments, strict=True))
            facts = tuple(members(fact.subject.evaluate(row, self.scope)) for fact in declared.facts)
            unwanted = message in self.directions.barred or any(
                subject in self.directions.dropped for subjects in facts for subject in subjects
            )
            self.messages[message] = None if unwanted else facts
        return self.messages[message] is not None

    def reached(self, goal: Task) -> Iterator[Candidate | Task]:
        """The candidates and messages that a plan for the goal could hold, whatever had been told before."""
        goals = [goal]
        seen = set(goals)
        while goals:
            for candidate in self.achieve(goals.pop()):
                yield candidate
                for part, calls in zip(candidate.operator.parts, candidate.parts, strict=True):
                    for task in (Task(part.call.name, call) for call in calls):
                        if part.inform:
                            yield task
                        elif task not in seen:
                            seen.add(task)
                            goals.append(task)

    def pins(self, message: Task) -> int:
        """How many pinned facts a message tells."""
        declared = self.rhetoric.messages[message.name]
        return sum(
            subject in self.directions.pinned
            for fact, subjects in zip(declared.facts, self.messages[message] or (), strict=True)
            if fact.depth is Depth.TELL and not fact.aspect
            for subject in subjects
        )
