"""Grounds a `HierarchicalProblem` from its initial task down, into an AND/OR graph over bit sets."""

from collections.abc import Sequence
from typing import Any

from perspective_nlg.planning.lifted import (
    ActionSchema,
    Amount,
    Join,
    Literal,
    MethodSchema,
    Objects,
    in_order,
    picker,
    read_action,
    read_method,
    unsupported,
)
from perspective_nlg.planning.search import Action, Choice, Way


class Schemas:
    """A problem's lifted domain. Reading it again costs only what has been added since."""

    def __init__(self, problem: Any) -> None:
        self.problem = problem
        self.actions: dict[str, ActionSchema] = {}
        self.methods: dict[str, list[MethodSchema]] = {}
        self.changing: set[str] = set()
        self.budget = ""
        self._methods_read = 0

    def update(self) -> None:
        if any(value.constant_value() for value in self.problem.fluents_defaults.values()):
            raise unsupported("a default value other than false or 0")
        for action in self.problem.actions[len(self.actions) :]:
            schema = read_action(action)
            for fluent in schema.floors:
                if self.budget not in ("", fluent):
                    raise unsupported("more than one budget")
                self.budget = fluent
            self.actions[action.name] = schema
            self.changing.update(schema.changes, [effect.atom.name for effect in schema.effects])
        for method in self.problem.methods[self._methods_read :]:
            rivals = self.methods.setdefault(method.achieved_task.task.name, [])
            rivals.append(read_method(method))
            self._methods_read += 1
            # Ties go to the first method, so the order must not depend on when each was added.
            rivals.sort(key=lambda schema: schema.source.name)


class Grounder:
    """Objects go by their `id`, which is much quicker to hash than an expression."""

    def __init__(self, schemas: Schemas) -> None:
        schemas.update()
        problem = schemas.problem
        self._schemas = schemas
        self._objects: dict[int, Any] = {}
        self._rows: dict[str, dict[Objects, None]] = {}
        self._numbers: dict[tuple[str, Objects], int] = {}
        self._indexes: dict[tuple[str, tuple[int, ...]], dict[Objects, list[Objects]]] = {}
        self._bits: dict[tuple[str, Objects], int] = {}
        self._nodes: dict[tuple[str, Objects], Choice | Action | None] = {}
        self._open: set[tuple[str, Objects]] = set()
        self.facts = 0
        true = problem.environment.expression_manager.TRUE()
        for atom, expression in problem.explicit_initial_values.items():
            name, objects = atom.fluent().name, self._identify(atom.args)
            value = expression is true or expression.constant_value()
            if type(value) is int:
                self._numbers[name, objects] = value
            elif type(value) is not bool:
                raise unsupported(f"the value {value} of {atom}")
            elif value and name in schemas.changing:
                self.facts |= self._bit(name, objects)
            elif value:
                self._rows.setdefault(name, {})[objects] = None
        metrics = problem.quality_metrics
        if not (
            len(metrics) == 1
            and metrics[0].is_maximize_expression_on_final_state()
            and metrics[0].expression.is_fluent_exp()
            and not problem.goals
        ):
            raise unsupported("any aim but to maximise one fluent")
        self._utility = metrics[0].expression.fluent().name
        self.utility = self._numbers.get((self._utility, ()), 0)
        self.budget = self._numbers.get((schemas.budget, ()), 0)

    def top(self) -> Choice | None:
        """The initial task network, as a task with one way."""
        subtasks = in_order(self._schemas.problem.task_network)
        steps = [self._node(subtask.task.name, self._identify(subtask.parameters)) for subtask in subtasks]
        if None in steps:
            return None
        return Choice([Way([subtask.identifier for subtask in subtasks], 0, 0, [s for s in steps if s])])

    @property
    def spare_fact(self) -> int:
        """A bit that nothing grounded so far reads or adds."""
        return 1 << len(self._bits)

    def expressions(self, objects: Objects) -> tuple[Any, ...]:
        return tuple([self._objects[one] for one in objects])

    def _identify(self, expressions: Sequence[Any]) -> Objects:
        objects = tuple(map(id, expressions))
        self._objects.update(zip(objects, expressions))  # noqa: B905 - `strict` doubles the time
        return objects

    def _node(self, name: str, objects: Objects) -> Choice | Action | None:
        key = name, objects
        if key in self._nodes:
            return self._nodes[key]
        node: Choice | Action | None
        if name in self._schemas.actions:
            node = self._action(self._schemas.actions[name], objects)
        elif key in self._open:
            raise unsupported(f"the task {name}, which leads back to itself with the same arguments")
        else:
            self._open.add(key)
            ways: list[Way] = []
            for method in self._schemas.methods.get(name, ()):
                binder = method.binder
                for values in self._join(binder, objects) if isinstance(binder, Join) else [binder(objects)]:
                    if way := self._way(method, values):
                        ways.append(way)
            node = Choice(ways) if ways else None
        self._nodes[key] = node
        return node

    def _action(self, schema: ActionSchema, objects: Objects) -> Action | None:
        masks = self._conditions(schema.conditions, objects)
        if masks is None:
            return None
        adds = 0
        for effect in schema.effects:
            for arguments in self._instances(effect, objects):
                adds |= self._bit(effect.atom.name, arguments)
        budget = self._schemas.budget
        gain = self._amount(schema.changes.get(self._utility, []), objects)
        cost = -self._amount(schema.changes.get(budget, []), objects)
        if cost < 0 or cost != schema.floors.get(budget, 0):
            raise unsupported(f"{schema.source.name}, which does not spend what it needs of {budget}")
        return Action((schema, objects), *masks, adds, gain, cost)

    def _way(self, schema: MethodSchema, objects: Objects) -> Way | None:
        masks = self._conditions(schema.conditions, objects) if schema.conditions else (0, 0)
        if masks is None:
            return None
        steps = []
        for name, _, arguments in schema.subtasks.values():
            step = self._node(name, arguments(objects))
            if step is None:
                return None
            steps.append(step)
        return Way((schema, objects), *masks, steps)

    def _conditions(self, conditions: list[Literal], objects: Objects) -> tuple[int, int] | None:
        """The facts that must hold and those that must not; None if a static condition fails."""
        needs = bars = 0
        for literal in conditions:
            name = literal.atom.name
            for arguments in self._instances(literal, objects):
                if name not in self._schemas.changing:
                    if (arguments in self._rows.get(name, ())) != literal.true:
                        return None
                elif literal.true:
                    needs |= self._bit(name, arguments)
                else:
                    bars |= self._bit(name, arguments)
        return needs, bars

    def _instances(self, literal: Literal, objects: Objects) -> list[Objects]:
        return self._join(literal.guard, objects) if literal.guard else [literal.atom.arguments(objects)]

    def _join(self, join: Join, given: Objects) -> list[Objects]:
        index = self._indexes.get((join.fluent, join.columns))
        if index is None:
            if join.fluent not in self._rows:
                self._require_static(join.fluent)
                return []
            index = self._indexes[join.fluent, join.columns] = {}
            key = picker(join.columns)
            for row in self._rows[join.fluent]:
                index.setdefault(key(row), []).append(row)
        rows = index.get(join.key(given))
        return [join.result(given + row) for row in rows] if rows else []

    def _amount(self, amount: Amount, objects: Objects) -> int:
        total = 0
        for term, atoms in amount:
            for name, _, arguments in atoms:
                self._require_static(name)
                term *= self._numbers.get((name, arguments(objects)), 0)
            total += term
        return total

    def _require_static(self, fluent: str) -> None:
        if fluent in self._schemas.changing:
            raise unsupported(f"{fluent}, which actions change, as a binding or an amount")

    def _bit(self, fluent: str, objects: Objects) -> int:
        bits, key = self._bits, (fluent, objects)
        return bits.get(key) or bits.setdefault(key, 1 << len(bits))
