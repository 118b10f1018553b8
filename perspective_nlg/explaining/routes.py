"""Looks for the ways by which the operators would reach something, if a few conditions were waived.

Conditions are run from the top goal down, as the planner runs them, but one that fails is noted and passed.
Where a variable is bound, the thing sought is also supposed to be its value.
"""

import heapq
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from perspective_nlg.errors import PnlgError
from perspective_nlg.knowledge.base import Node, Row, Value, members
from perspective_nlg.knowledge.expressions import Kind, Selection
from perspective_nlg.planning.candidates import Candidates, Task
from perspective_nlg.planning.operators import Condition, History, Let, Operator, Part, Pattern, Test
from perspective_nlg.planning.tree import Conveyed
from perspective_nlg.publishing.reasons import Failure

#: A way is given up at this cost, and the search at this many goals. A failure costs 1, a supposition 2.
MAX_COST = 4
MAX_GOALS = 3_000


@dataclass(frozen=True, slots=True)
class Waived:
    """A clause that failed for `row`. If the thing was `supposed` to be a variable, `actual` is its value."""

    clause: Condition | Part | History
    failure: Failure
    row: Row
    supposed: str = ""
    actual: tuple[Value, ...] = ()


Waivers = tuple[Waived, ...]
_Branch = tuple[Row, Waivers]


@dataclass(frozen=True, slots=True)
class Route:
    """A way to the thing, by the first condition on it that fails."""

    operator: Operator
    goal: Task
    first: Waived
    cost: int
    further: int


@dataclass(frozen=True, slots=True)
class _Edge:
    """From `goal`, by `operator`, to a subgoal or (as None) to the thing."""

    goal: Task
    operator: Operator
    waivers: Waivers
    end: Task | None


def _cost(waivers: Waivers) -> int:
    return sum(2 if one.supposed else 1 for one in waivers)


class Prospector:
    """`sought` says whether an operator or a message is the thing. `node` is the thing, if an individual.

    With `told`, the facts of a story, a `once` that they do not meet is a failure too.
    """

    def __init__(
        self,
        candidates: Candidates,
        sought: Callable[[Operator | Task], bool],
        node: Node | None,
        told: Sequence[Conveyed] | None = None,
    ) -> None:
        self._told = told
        self._candidates, self._scope, self._sought, self._node = candidates, candidates.scope, sought, node

    def routes(self, top: Task) -> list[Route]:
        self._candidates.achieve(top)
        costs: dict[Task, int] = {}
        edges: list[_Edge] = []
        order = itertools.count()
        queue = [(0, next(order), top)]
        while queue and len(costs) < MAX_GOALS:
            cost, _, goal = heapq.heappop(queue)
            if goal not in costs:
                costs[goal] = cost
                for edge in self._edges(goal, MAX_COST - cost):
                    edges.append(edge)
                    if edge.end:
                        heapq.heappush(queue, (cost + _cost(edge.waivers), next(order), edge.end))
        ahead = _ahead(edges)
        return [
            Route(edge.operator, edge.goal, edge.waivers[0], cost, count - 1)
            for edge in edges
            if edge.waivers and not costs[edge.goal] and edge.end in ahead
            for cost, count in [_through(edge, ahead)]
        ]

    def _edges(self, goal: Task, allowed: int) -> Iterator[_Edge]:
        for operator in self._candidates.rhetoric.goals[goal.name]:
            branches: list[_Branch] = [(dict(zip(operator.parameters, goal.arguments, strict=True)), ())]
            for condition in operator.conditions:
                branches = [new for old in branches for new in self._past(condition, old, allowed)]
            for row, before in branches:
                unmet = self._tried(self._unmet, operator, row)
                for waivers, end in self._ends(operator, (row, (*before, *unmet)), allowed):
                    yield _Edge(goal, operator, waivers, end)

    def _unmet(self, operator: Operator, row: Row) -> Iterator[Waived]:
        for one in operator.history:
            if one.wanted and self._told is not None:
                need = Conveyed(one.fact.subject.evaluate(row, self._scope), one.fact.aspect, one.fact.depth)
                if not any(fact.covers(need) for fact in self._told):
                    yield Waived(one, Failure.UNTOLD, row)

    def _ends(
        self, operator: Operator, branch: _Branch, allowed: int
    ) -> Iterator[tuple[Waivers, Task | None]]:
        calls = [
            (part, row, waivers, task)
            for part in operator.parts
            for row, waivers in (self._past(part, branch, allowed) if part.each else [branch])
            for task in self._tried(self._task, part, row)
        ]
        unachieved = [
            (task, Waived(part, Failure.UNACHIEVED, row))
            for part, row, waivers, task in calls
            if not (waivers or part.optional or part.inform) and self._candidates.goals.get(task) == []
        ]
        if self._sought(operator):
            yield (*branch[1], *(waived for _, waived in unachieved)), None
        for part, _, waivers, task in calls:
            others = tuple(waived for failed, waived in unachieved if failed != task)
            if not part.inform:
                yield (*waivers, *others), task
            elif self._tried(filter, self._sought, [task]):
                yield (*waivers, *others), None

    def _task(self, part: Part, row: Row) -> Iterator[Task]:
        yield Task(part.call.name, self._candidates.arguments(part.call, row))

    def _past(self, clause: Condition | Part, branch: _Branch, allowed: int) -> list[_Branch]:
        row, before = branch
        found = [(new, (*before, *more)) for new, more in self._tried(self._branches, clause, row)]
        return [(new, waivers) for new, waivers in found if _cost(waivers) <= allowed]

    @staticmethod
    def _tried(work: Callable[..., Iterator[Value]], *arguments: Value) -> list[Value]:
        """Past a waived condition, an expression may lack the values or the functions that it counts on."""
        try:
            return list(work(*arguments))
        except (PnlgError, KeyError):
            return []

    def _branches(self, clause: Condition | Part, row: Row) -> Iterator[_Branch]:
        if isinstance(clause, Test):
            passed = self._candidates.satisfy(clause, row)
            yield row, () if passed else (Waived(clause, Failure.FALSE, row),)
        elif isinstance(clause, Let):
            (found,) = self._candidates.satisfy(clause, row)
            yield found, ()
            yield from self._supposing(clause, Failure.EXCLUDED, row, clause.variable, [found])
        elif isinstance(clause, Pattern):
            matches = self._candidates.match(clause, row)
            yield from ((found, ()) for found in matches)
            yield from self._unmatched(clause, clause, row, matches)
        elif isinstance(clause, Selection):
            yield from self._selected(clause, clause, None, row)
        elif clause.each:
            yield from self._selected(clause, clause.each.selection, clause.each.pattern, row)

    def _selected(
        self, clause: Condition | Part, selection: Selection, pattern: Pattern | None, row: Row
    ) -> Iterator[_Branch]:
        if pattern:
            pool = self._candidates.match(pattern, row)
            yield from self._unmatched(clause, pattern, row, pool)
        else:
            pool = Selection(selection.variable, selection.place, selection.source).rows(row, self._scope)
            # That the editor did not pin it is no news.
            if not any(use.kind is Kind.VARIABLE and use.name == "pinned" for use in selection.uses):
                yield from self._supposing(clause, Failure.EXCLUDED, row, selection.variable, pool)
            if not pool and not self._node:
                yield row, (Waived(clause, Failure.EMPTY, row),)
        kept = selection.sift(pool, row, self._scope)
        actual = tuple(one[selection.variable] for one in kept)
        for one in pool:
            if one in kept:
                yield one, ()
            else:
                passed = not selection.test or selection.test.evaluate(one, self._scope)
                yield one, (Waived(clause, Failure.CUT if passed else Failure.FALSE, one, actual=actual),)

    def _unmatched(
        self, clause: Condition | Part, pattern: Pattern, row: Row, matches: list[Row]
    ) -> Iterator[_Branch]:
        if not matches:
            yield row, (Waived(clause, Failure.UNMATCHED, row),)
        for name in pattern.variables:
            if name not in row and self._scope.variables.get(name) is None:
                yield from self._supposing(clause, Failure.UNMATCHED, row, name, matches)

    def _supposing(
        self, clause: Condition | Part, failure: Failure, row: Row, name: str, found: list[Row]
    ) -> Iterator[_Branch]:
        """The thing stands in for a variable's values, unless it is among them or of another kind."""
        node, actual = self._node, tuple(value for one in found for value in members(one.get(name)))
        if (
            node
            and node not in actual
            and all(type(one) is Node and one.classes & node.classes for one in actual)
        ):
            waived = Waived(clause, failure, {**row, name: node}, name, actual)
            yield {**(found[0] if found else row), name: node}, (waived,)


_Ahead = dict[Task | None, tuple[int, int]]


def _through(edge: _Edge, ahead: _Ahead) -> tuple[int, int]:
    cost, count = ahead[edge.end]
    return cost + _cost(edge.waivers), count + len(edge.waivers)


def _ahead(edges: list[_Edge]) -> _Ahead:
    """For each goal that leads to the thing, the least cost of the way and the failures on it."""
    ahead: _Ahead = {None: (0, 0)}
    changed = True
    while changed:
        changed = False
        for edge in reversed(edges):
            if edge.end in ahead and (edge.goal not in ahead or _through(edge, ahead) < ahead[edge.goal]):
                ahead[edge.goal], changed = _through(edge, ahead), True
    return ahead
