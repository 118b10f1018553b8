"""Poses one story's candidates as the initial state of the `HierarchicalProblem`."""

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from unified_planning.model import Object

from perspective_nlg.knowledge.base import Value
from perspective_nlg.planning.candidates import PIN_UTILITY, Arguments, Candidate, Candidates, Task
from perspective_nlg.planning.encoding import SCALE, Encoding
from perspective_nlg.planning.operators import Part

#: Some of the problem's objects, as expressions.
Objects = tuple[Any, ...]
#: Stands for the empty list. Any other list is keyed by this, its first item and the object of its rest.
LIST = object()


@dataclass(slots=True)
class Posed:
    """A problem, with what is needed to read its plans: the meaning of its objects and instances."""

    problem: Any
    candidates: Candidates
    objects: dict[Value, Any] = field(default_factory=dict)
    instances: dict[tuple[str, Objects], Candidate] = field(default_factory=dict)
    messages: dict[tuple[str, Objects], Task] = field(default_factory=dict)

    def amounts(self) -> Iterator[tuple[str, Objects]]:
        """The numeric atoms that a plan can read. Those that the initial state leaves out are 0."""
        yield "utility", ()
        for (_, objects), candidate in self.instances.items():
            if candidate.operator.utility:
                yield f"worth_{candidate.operator.name}", objects
        for (_, objects), message in self.messages.items():
            yield f"pinned_{message.name}", objects


class Poser:
    """Holds one problem, whose domain and objects serve story after story."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self._pool: list[Any] = []

    @contextmanager
    def pose(self, candidates: Candidates, goal: Task, words: int, price: float) -> Iterator[Posed]:
        """The problem is valid until the block ends."""
        encoding, problem = self._encoding, self._encoding.problem
        posed = Posed(problem, candidates)
        state = _State(posed, encoding, self._object)
        top = state.objects(goal.arguments)
        state.reach(goal)
        state.atoms += [("words_left", (), words), ("price_of_a_word", (), round(price * SCALE))]
        task, build = encoding.goal(goal.name), encoding.expressions
        with _forgetting(problem):
            initial, true = problem.explicit_initial_values, build.TRUE()
            number = functools.cache(build.Int)
            for fluent, objects, amount in state.atoms:
                initial[encoding.atom(fluent, objects)] = true if amount is None else number(amount)
            problem.task_network.add_subtask(task, *top, ident="story")
            yield posed

    def _object(self, number: int) -> Any:
        if number == len(self._pool):
            thing = Object(f"o{number}", self._encoding.thing)
            self._encoding.problem.all_objects.append(thing)  # `add_object` would read every name so far.
            self._pool.append(self._encoding.expressions.ObjectExp(thing))
        return self._pool[number]


@contextmanager
def _forgetting(problem: Any) -> Iterator[None]:
    """unified-planning keeps every expression for ever. Drop this story's, so that memory stays level."""
    environment = problem.environment
    tables = environment.expression_manager.expressions, environment.type_checker.memoization
    sizes = [len(table) for table in tables]
    try:
        yield
    finally:
        problem.explicit_initial_values.clear()
        problem.task_network.subtasks.clear()
        for table, size in zip(tables, sizes, strict=True):
            while len(table) > size:
                table.popitem()


class _State:
    """The static atoms that can be reached from a goal. Values that are equal are one object."""

    def __init__(self, posed: Posed, encoding: Encoding, numbered: Callable[[int], Any]) -> None:
        self._posed, self._candidates, self._encoding = posed, posed.candidates, encoding
        self._numbered = numbered
        self._objects = posed.objects
        self._seen: set[tuple[bool, Task]] = set()
        #: A fluent, its arguments, and its number (None for true).
        self.atoms: list[tuple[str, Objects, int | None]] = [("end_of_list", self.objects((LIST,)), None)]

    def objects(self, values: Sequence[Value]) -> Objects:
        known, found = self._objects, []
        for value in values:
            if (one := known.get(value)) is None:
                one = known[value] = self._numbered(len(known))
            found.append(one)
        return tuple(found)

    def reach(self, task: Task, inform: bool = False) -> None:
        if (inform, task) not in self._seen:
            self._seen.add((inform, task))
            if inform:
                self._message(task)
            else:
                for candidate in self._candidates.achieve(task):
                    self._candidate(candidate)

    def _candidate(self, candidate: Candidate) -> None:
        operator = candidate.operator
        self._encoding.compile(operator)
        values = [*candidate.arguments, *candidate.history, *candidate.headline]
        for part, calls in zip(operator.parts, candidate.parts, strict=True):
            values += [self._list(part, calls)] if part.each or part.optional else calls[0]
            for call in calls:
                self.reach(Task(part.call.name, call), part.inform)
        objects = self.objects(values)
        self._posed.instances[f"use_{operator.name}", objects] = candidate
        self.atoms.append((f"when_{operator.name}", objects, None))
        if candidate.utility:
            self.atoms.append((f"worth_{operator.name}", objects, round(candidate.utility * SCALE)))

    def _list(self, part: Part, calls: tuple[Arguments, ...]) -> Value:
        fluent = f"item_{Encoding.list_name(part)}"
        rest: Value = LIST
        for call in reversed(calls):
            cell = LIST, call, id(self._objects[rest])
            self.atoms.append((fluent, self.objects((cell, rest, *call)), None))
            rest = cell
        return rest

    def _message(self, message: Task) -> None:
        objects = self.objects(message.arguments)
        self._posed.messages[f"say_{message.name}", objects] = message
        for number, subjects in enumerate(self._candidates.messages[message] or ()):
            fluent = f"conveys_{message.name}_{number}"
            self.atoms += [(fluent, (*objects, subject), None) for subject in self.objects(subjects)]
        if self._candidates.directions.pinned and (pins := self._candidates.pins(message)):
            self.atoms.append((f"pinned_{message.name}", objects, pins * PIN_UTILITY * SCALE))
