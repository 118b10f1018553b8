"""The operators as the lifted methods of a unified-planning domain.

* A goal is a task and an operator is a method. The static fluent `when_OPERATOR` holds its candidates, and
  its first subtask earns `worth_OPERATOR`.
* A message is an action. It needs its facts untold, makes them told, and spends words and their price.
* An optional or repeated part is a task that walks a linked list, `item_...`, and may skip if optional.

An operator is compiled when it first has a candidate. Names are made of the library's, which hold no `_`.
"""

import functools
import itertools
import re
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

from unified_planning.model import (
    Fluent,
    InstantaneousAction,
    MaximizeExpressionOnFinalState,
    OperatorKind,
    Variable,
)
from unified_planning.model.fnode import FNode, FNodeContent
from unified_planning.model.htn import HierarchicalProblem, Method, Task

from perspective_nlg.planning.operators import Depth, MessageType, Operator, Part, Rhetoric

#: Utilities are whole numbers of this many to the point, so that sums are exact on every machine.
SCALE = 100


class _Fluent(Fluent):  # type: ignore[misc]
    """Every new atom hashes its fluent, and unified-planning would hash the whole signature each time."""

    @functools.cached_property
    def _hash(self) -> int:
        return int(super().__hash__())

    def __hash__(self) -> int:
        return self._hash


class Encoding:
    def __init__(self, rhetoric: Rhetoric) -> None:
        self.rhetoric = rhetoric
        self.problem = HierarchicalProblem("story")
        self._environment = self.problem.environment
        self.expressions, self._types = self._environment.expression_manager, self._environment.type_manager
        self._numbers = itertools.count(-2, -1)  # unified-planning numbers its own expressions upwards.
        self.thing = self._types.UserType("thing")
        self.fluents: dict[str, Any] = {}
        self._compiled: set[str] = set()
        self._tasks: dict[str, Any] = {}
        self._utility = self._fluent("utility", (), numeric=True)
        self._words_left = self._fluent("words_left", (), numeric=True)
        self._price = self._fluent("price_of_a_word", (), numeric=True)
        self._fluent("end_of_list", ["list"])
        self.problem.add_quality_metric(MaximizeExpressionOnFinalState(self._utility()))

    def goal(self, name: str) -> Any:
        return self._task(f"goal_{name}", self.rhetoric.goals[name][0].parameters)

    def compile(self, operator: Operator) -> None:
        """Add the operator's method. Its parameters are those of the goal, history, headline and parts."""
        name = f"use_{operator.name}"
        if name in self._compiled:
            return
        self._compiled.add(name)
        steps = [
            self._list(part) if part.each or part.optional else self._callee(part) for part in operator.parts
        ]
        headline = operator.headline.arguments if operator.headline else ()
        names = [
            *operator.parameters,
            *(f"fact{number}" for number in range(len(operator.history))),
            *(f"headline{number}" for number in range(len(headline))),
        ]
        arity, start = len(operator.parameters), len(names)
        names += [f"part{number}-{one.name}" for number, step in enumerate(steps) for one in step.parameters]
        method = Method(name, self._signature(names))
        parameters = method.parameters
        method.set_task(self.goal(operator.goal), *parameters[:arity])
        method.add_precondition(self._fluent(f"when_{operator.name}", names)(*parameters))
        for history, subject in zip(operator.history, parameters[arity:], strict=False):
            self._make_tellable(history.fact.aspect)
            told = self._told(history.fact.depth, history.fact.aspect)(subject)
            method.add_precondition(told if history.wanted else self.expressions.Not(told))
            if history.claimed:
                method.add_subtask(
                    self._claiming(history.fact.aspect), subject, ident=f"claim-{subject.name}"
                )
        if operator.utility:
            method.add_subtask(self._earning(operator, names), *parameters, ident="earn")
        for number, step in enumerate(steps):
            width = len(step.parameters)
            method.add_subtask(step, *parameters[start : start + width], ident=f"part{number}")
            start += width
        self._add(method)

    @staticmethod
    def list_name(part: Part) -> str:
        return f"{'any' if part.optional else 'all'}_{'say' if part.inform else 'goal'}_{part.call.name}"

    def _make_tellable(self, aspect: str) -> None:
        """Add actions that tell `aspect` at every depth at which any story could.

        The engine takes a fluent that no action changes to be static, so without these, what it searches
        would depend on which actions earlier stories had added.
        """
        self._claiming(aspect)
        for message in self.rhetoric.messages.values():
            if any(fact.aspect == aspect and fact.depth is Depth.DETAIL for fact in message.facts):
                self._saying(message)

    def _earning(self, operator: Operator, names: Sequence[str]) -> Any:
        action = InstantaneousAction(f"earn_{operator.name}", self._signature(names))
        worth = self._fluent(f"worth_{operator.name}", names, numeric=True)
        action.add_increase_effect(self._utility, worth(*action.parameters))
        self.problem.add_action(action)
        return action

    def _claiming(self, aspect: str) -> Any:
        name = f"claim_{aspect}"
        if name not in self._tasks:
            action = self._tasks[name] = InstantaneousAction(name, self._signature(["fact"]))
            for depth in (Depth.MENTION, Depth.TELL):
                action.add_effect(self._told(depth, aspect)(*action.parameters), True)
            self.problem.add_action(action)
        return self._tasks[name]

    def _callee(self, part: Part) -> Any:
        if part.inform:
            return self._saying(self.rhetoric.messages[part.call.name])
        return self.goal(part.call.name)

    def _saying(self, message: MessageType) -> Any:
        name = f"say_{message.name}"
        if name not in self._tasks:
            build, names = self.expressions, message.parameters
            action = self._tasks[name] = InstantaneousAction(name, self._signature(names))
            action.add_precondition(build.GE(self._words_left, message.words))
            action.add_decrease_effect(self._words_left, message.words)
            bonus = self._fluent(f"pinned_{message.name}", names, numeric=True)(*action.parameters)
            action.add_increase_effect(self._utility, bonus - build.Times(self._price, message.words))
            subject = Variable("any-fact", self.thing)
            for number, fact in enumerate(message.facts):
                conveys = self._fluent(f"conveys_{message.name}_{number}", [*names, "fact"])(
                    *action.parameters, subject
                )
                untold = build.Not(self._told(fact.depth, fact.aspect)(subject))
                action.add_precondition(build.Forall(build.Implies(conveys, untold), subject))
                for depth in Depth:
                    if depth <= fact.depth:
                        action.add_effect(self._told(depth, fact.aspect)(subject), True, conveys, [subject])
            self.problem.add_action(action)
        return self._tasks[name]

    def _list(self, part: Part) -> Any:
        """The task for a list of calls: take the first or (if optional) skip it, then go on with the rest."""
        name = self.list_name(part)
        if name not in self._tasks:
            task, callee = self._task(name, ["list"]), self._callee(part)
            names = ["list", "rest", *(one.name for one in callee.parameters)]
            for way in ("take", "skip") if part.optional else ("take",):
                method = Method(f"{way}_{name}", self._signature(names))
                cell, rest, *arguments = method.parameters
                method.set_task(task, cell)
                method.add_precondition(self._fluent(f"item_{name}", names)(*method.parameters))
                if way == "take":
                    method.add_subtask(callee, *arguments, ident="item")
                method.add_subtask(task, rest, ident="rest")
                self._add(method)
            stop = Method(f"stop_{name}", self._signature(["list"]))
            stop.set_task(task, *stop.parameters)
            stop.add_precondition(self.fluents["end_of_list"](*stop.parameters))
            self._add(stop)
        return self._tasks[name]

    def _add(self, method: Any) -> None:
        method.set_ordered(*method.subtasks)
        self.problem.add_method(method)

    def _task(self, name: str, parameters: Sequence[str]) -> Any:
        if name not in self._tasks:
            self._tasks[name] = self.problem.add_task(Task(name, self._signature(parameters)))
        return self._tasks[name]

    def _told(self, depth: Depth, aspect: str) -> Any:
        return self._fluent(f"told_{depth.name.lower()}" + (f"_{aspect}" if aspect else ""), ["fact"])

    def _fluent(self, name: str, parameters: Sequence[str], numeric: bool = False) -> Any:
        if name not in self.fluents:
            kind = self._types.IntType() if numeric else self._types.BoolType()
            self.fluents[name] = _Fluent(name, kind, self._signature(parameters))
            self.problem.add_fluent(self.fluents[name], default_initial_value=0 if numeric else False)
        return self.fluents[name]

    def _signature(self, names: Sequence[str]) -> OrderedDict[str, Any]:
        """The names are made fit for HDDL, which is ASCII and ignores case, and kept distinct."""
        signature: OrderedDict[str, Any] = OrderedDict()
        for name in names:
            name = re.sub(r"[^a-z0-9-]", "_", name.lower())
            while name in signature:
                name += "_"
            signature[name] = self.thing
        return signature

    def atom(self, fluent: str, objects: tuple[Any, ...]) -> Any:
        """As `create_node`, less the check of types, which takes most of its time: there is only one."""
        content = FNodeContent(OperatorKind.FLUENT_EXP, objects, self.fluents[fluent])
        node = FNode(content, next(self._numbers), self._environment)
        return self.expressions.expressions.setdefault(content, node)
