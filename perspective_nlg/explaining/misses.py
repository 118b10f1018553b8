"""Says which conditions stand between the operators and a thing, in the library's own text."""

import functools
import statistics
from collections.abc import Iterator

from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput

from perspective_nlg.assembly import shown
from perspective_nlg.errors import LibraryError, Place
from perspective_nlg.explaining import patterns
from perspective_nlg.explaining.grounds import links
from perspective_nlg.explaining.routes import Route
from perspective_nlg.knowledge import sparql
from perspective_nlg.knowledge.base import Node, Row, Value, gathered, members
from perspective_nlg.knowledge.expressions import Selection, uses_of
from perspective_nlg.knowledge.language import ExpressionBuilder
from perspective_nlg.knowledge.syntax import Excerpt
from perspective_nlg.paths import BUILTIN
from perspective_nlg.planning.candidates import Candidates
from perspective_nlg.planning.operators import Condition, History, Let, Operator, Part, Pattern, Test
from perspective_nlg.publishing.reasons import Declared, Failure, Miss

NEAREST = 3
_HEADING = "operator x for y()\n"


def nearest_misses(candidates: Candidates, routes: list[Route], node: Node | None) -> tuple[Miss, ...]:
    """The ways with fewest failures; then those whose values are most like the thing; then the deepest."""

    @functools.cache
    def likeness(other: Node) -> float:
        assert node
        ours, theirs = ({one, *links(candidates.base, one)} for one in (node, other))
        return len(ours & theirs) / len(ours | theirs)

    def rank(route: Route) -> tuple[int, bool, int, float]:
        values = [one for value in (*route.first.row.values(), route.first.actual) for one in members(value)]
        likenesses = [likeness(one) for one in values if node and type(one) is Node]
        faults = _Dissection(candidates, route).faults() if route.first.failure is Failure.FALSE else 1
        return route.cost, bool(route.first.supposed), faults, -statistics.fmean(likenesses or [0])

    best: dict[Operator, Route] = {}
    deepest_first = routes[::-1]
    for route in sorted(deepest_first, key=rank):
        best.setdefault(route.operator, route)
    nearest = list(best.values())[:NEAREST]
    return tuple(_miss(candidates, one) for one in nearest if node or one.cost == nearest[0].cost)


def _miss(candidates: Candidates, route: Route) -> Miss:
    waived, operator = route.first, route.operator
    place, text = _source(waived.clause, operator.place)
    query = ""
    called: list[str] = []
    if waived.failure is Failure.UNMATCHED:
        pattern = _pattern(waived.clause)
        assert pattern
        culprit, query, matches = patterns.culprit(candidates, pattern, waived.row)
        reaching = {
            name: gathered(list(dict.fromkeys(row[name] for row in matches if row.get(name) is not None)))
            for name in matches[0]
        }
        values = _variables(culprit, {**candidates.scope.variables, **reaching})
    else:
        culprit, values, called = _Dissection(candidates, route).fault()
    definitions = [candidates.scope.definitions.get(name) for name in dict.fromkeys(called)]
    return Miss(
        operator.name,
        operator.description,
        str(route.goal),
        str(place),
        " ".join(text.split()),
        waived.failure,
        culprit,
        tuple(values.items()),
        # Past a failure that leaves variables unbound, other conditions fail for that alone.
        route.further
        if waived.supposed or waived.failure not in (Failure.UNMATCHED, Failure.EMPTY)
        else None,
        tuple(Declared(one.name, str(one.place), one.description) for one in definitions if one),
        query,
    )


def _pattern(clause: Condition | Part | History) -> Pattern | None:
    if isinstance(clause, Part):
        return clause.each.pattern if clause.each else None
    return clause if isinstance(clause, Pattern) else None


def _source(clause: Condition | Part | History, fallback: Place) -> tuple[Place, str]:
    """Where a clause starts, and its lines, gathered from the places of the names that it uses."""
    if isinstance(clause, Pattern):
        return clause.place, f"when {clause.text}"
    if isinstance(clause, Part):
        uses = uses_of(clause.each.selection if clause.each else None, clause.call)
    elif isinstance(clause, History):
        uses = clause.fact.subject.uses
    else:
        uses = uses_of(clause if isinstance(clause, Selection) else clause.expression)
    places = [use.place for use in uses] + ([clause.place] if isinstance(clause, Test | Part) else [])
    lines = {place.line: place for place in sorted(places or [fallback], key=lambda place: place.line)}
    return next(iter(lines.values())), "\n".join(place.text for place in lines.values())


def _variables(text: str, row: Row) -> dict[str, str]:
    return {f"?{name}": shown(row[name]) for name in sparql.variables(text) if row.get(name) is not None}


@functools.cache
def _parser() -> Lark:
    """The operators' own grammar, keeping the position of every phrase."""
    files = (BUILTIN / f"grammar/syntax/{name}.lark" for name in ("plan", "expression"))
    grammar = "\n".join(file.read_text("utf-8") for file in files)
    return Lark(grammar, parser="lalr", maybe_placeholders=True, propagate_positions=True)


@functools.lru_cache(256)
def _clauses(text: str) -> list[Tree[Token]]:
    try:
        return _subtrees(_parser().parse(text))[1:]
    except UnexpectedInput:
        return []


class _Dissection:
    """Parses a clause again, to work out its parts one by one."""

    def __init__(self, candidates: Candidates, route: Route) -> None:
        self._scope, self._waived = candidates.scope, route.first
        self._text = _HEADING + _source(route.first.clause, route.operator.place)[1]

    def faults(self) -> int:
        """How many sides of a false test's `and` are false."""
        tree = self._suspect()
        return (
            sum(not self._value(one) for one in _subtrees(tree)) if tree and tree.data == "conjunction" else 1
        )

    def fault(self) -> tuple[str, dict[str, str], list[str]]:
        """The text of the part at fault, the values of its terms, and the names that it calls."""
        waived = self._waived
        tree = self._suspect()
        while tree and waived.failure is Failure.FALSE and tree.data == "conjunction":
            tree = next((one for one in _subtrees(tree) if not self._value(one)), None)
        if not tree:
            text = " ".join(self._text.removeprefix(_HEADING).split())
            return text, _variables(text, waived.row), []
        culprit = self._of(tree)
        values = _variables(culprit, waived.row)
        if waived.failure is Failure.FALSE:
            values |= {self._of(term): shown(self._value(term)) for term in _terms(tree)}
        elif waived.failure in (Failure.EXCLUDED, Failure.CUT):
            values[culprit] = shown(waived.actual or None)
        return culprit, values, [str(call.children[0]) for call in tree.find_data("call")]

    def _suspect(self) -> Tree[Token] | None:
        """None where the whole clause is at fault, or it shares its lines with something else."""
        clauses = _clauses(self._text)
        if len(clauses) != 1 or self._waived.failure is Failure.UNTOLD:
            return None
        (clause,), failure = clauses, self._waived.failure
        if isinstance(self._waived.clause, Test | Let) or failure is Failure.UNACHIEVED:
            return _subtrees(clause)[-1]
        selections = clause.find_pred(lambda tree: tree.data in ("selection", "matches"))
        selection = min(selections, key=lambda tree: tree.meta.start_pos)
        part = selection.children[{Failure.FALSE: 2, Failure.CUT: 3}.get(failure, 1)]
        return part if isinstance(part, Tree) else None

    def _of(self, tree: Tree[Token]) -> str:
        return " ".join(self._text[tree.meta.start_pos : tree.meta.end_pos].split())

    def _value(self, tree: Tree[Token]) -> Value:
        expression = ExpressionBuilder(Excerpt("", 1, self._text)).transform(tree)
        try:
            return expression.evaluate(self._waived.row, self._scope)
        except (LibraryError, KeyError):  # The planner never came to this part: an earlier one guards it.
            return None


def _subtrees(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def _terms(tree: Tree[Token]) -> Iterator[Tree[Token]]:
    """The outermost variables, paths and calls of an expression."""
    if tree.data in ("variable", "follow", "call", "selected"):
        yield tree
    else:
        for child in _subtrees(tree):
            yield from _terms(child)
