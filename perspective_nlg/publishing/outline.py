"""Explanations in an editor's words, as outlines that the terminal and the page both set out."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from perspective_nlg.publishing.reasons import (
    Change,
    Clash,
    Evidence,
    Explanation,
    Failure,
    Grounds,
    Kind,
    Miss,
    Origin,
    Reason,
    Trial,
    WhyNot,
)
from perspective_nlg.publishing.story import Rival, Step

_FAILURES = {
    Failure.UNMATCHED: "`{}` has no match",
    Failure.FALSE: "`{}` is false",
    Failure.EXCLUDED: "it is not among `{}`",
    Failure.EMPTY: "`{}` has no items",
    Failure.CUT: "others rank above it for `{}`",
    Failure.UNACHIEVED: "no operator applies to `{}`, which is required",
    Failure.UNTOLD: "`{}` is not met at that point",
}
_REASONS = {
    Reason.NO_MATCH: "No operator leads to it in this story.",
    Reason.OVER_BUDGET: "There is no room. With no limit on words, the story would have it.",
    Reason.ALREADY_TOLD: "It would go over ground that the story has covered, and nothing is told twice.",
    Reason.OUTRANKED: "It would take the place of something that is worth more.",
    Reason.NOT_WORTH: "There is room for it, but it is not worth its words.",
    Reason.SEARCH_MISSED: "The search missed it: a story that has it scores higher.",
    Reason.NO_PLAN: "Operators lead to it, but no plan was found that has it, with nothing told twice or "
    "out of turn.",
}


@dataclass(frozen=True, slots=True)
class Item:
    """A line, with the file and line that it is about, its notes, and the items below it."""

    text: str
    place: str = ""
    notes: tuple[str, ...] = ()
    items: tuple["Item", ...] = ()


def summary(explanation: Explanation) -> str:
    search = "No plan scores more." if explanation.optimal else "It is the best that the search found."
    if explanation.missed:
        search = f"The search missed a plan that scores {explanation.missed:g} more."
    return (
        f"The plan scores {explanation.utility:g}, after paying {explanation.price:g} a word for "
        f"an estimated {explanation.words} words of the {explanation.budget} allowed. {search}"
    )


def sentence_items(plan: Step, index: int, grounds: Grounds) -> list[Item]:
    """The steps that a sentence is the first to need, under the chain of earlier ones; and its grounds."""
    if index not in plan.sentences:
        return [Item("The editor's own words.")]
    chain: list[Step] = []
    here = [plan]
    while len(here) == 1 and here[0].sentences[:1] != [index] and here[0].sentences:
        chain += here
        here = _shown(here[0], index)
    steps = tuple(_step(step, chain[-1] if chain else None, index) for step in here)
    heading = "Chosen under " + " > ".join(step.name for step in chain) if chain else "Chosen by"
    wordings = [
        *(Item(f"frame {one.name}", one.place) for one in grounds.frames),
        *(Item(f"rule {one.name}", one.place) for one in grounds.rules),
    ]
    items = [
        Item(heading, items=steps),
        Item("Worded by", items=tuple(wordings)),
        Item("Rests on", items=tuple(map(_evidence, grounds.evidence))),
    ]
    return [item for item in items if item.items]


def _shown(step: Step, index: int) -> list[Step]:
    """The steps below that lead to the sentence. One that says nothing goes with the sentence before it."""
    shown, latest = [], next(iter(step.sentences), index)
    for below in step.steps:
        latest = [latest, *below.sentences][-1]
        if index in below.sentences or (latest == index and _weighed(below)):
            shown.append(below)
    return shown


def _weighed(step: Step) -> bool:
    return bool(step.utility or step.rivals or any(map(_weighed, step.steps))) and not step.sentences


def _step(step: Step, parent: Step | None, index: int) -> Item:
    link = f"{step.relation}: " if step.relation else ""
    if step.sentence is not None:
        return Item(f"{link}say {step.task}")
    goal = step.task.partition("(")[0]
    below = tuple(_step(one, step, index) for one in _shown(step, index))
    if step.sentences[:1] not in ([], [index]):
        return Item(f"{link}{step.name}, continued", items=below)
    head = (
        link
        + step.name
        + f" for {goal}" * (goal != step.name)
        + f", worth {step.utility:g}" * bool(step.utility)
    )
    new = [pair for pair in step.bindings if not parent or pair not in parent.bindings]
    notes = (_quoted(step.description), _with(new), *_rivals(step))
    return Item(head, step.place, tuple(filter(None, notes)), below)


def _quoted(text: str) -> str:
    return text and f"“{text}”"


def _with(bindings: Iterable[tuple[str, str]]) -> str:
    pairs = " · ".join(f"?{name} = {value}" for name, value in bindings)
    return pairs and f"with {pairs}"


def _rivals(step: Step) -> Iterator[str]:
    def name(rival: Rival) -> str:
        differing = _with(pair for pair in rival.bindings if pair not in step.bindings)
        return f"{rival.name} ({differing})" if rival.name == step.name and differing else rival.name

    margins = [(name(one), one.margin) for one in step.rivals if one.margin is not None]
    groups = {
        "beat {}": [f"{name} by {margin:g}" for name, margin in margins if margin > 0],
        "tied with {}": [name for name, margin in margins if margin == 0],
        "the search missed a better plan, by {}": [
            f"{-margin:g} with {name}" for name, margin in margins if margin < 0
        ],
        "found no plan with {}": [name(one) for one in step.rivals if one.margin is None],
    }
    return (form.format(_listed(names)) for form, names in groups.items() if names)


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _evidence(fact: Evidence) -> Item:
    classes = f" ({', '.join(fact.classes)})" if fact.classes else ""
    origins = "; ".join(map(_origin, fact.origins))
    return Item(fact.label + classes, "from " * (fact.derived and bool(origins)) + origins, _learned(fact))


def _learned(fact: Evidence) -> tuple[str, ...]:
    """The features that did most for an event."""
    if not fact.likelihood:
        return ()
    raised = [f"{name} ({odds:+g})" for name, odds in fact.likelihood.features[:3] if odds > 0]
    return (f"{fact.likelihood.chance:.0%} likely to be told" + ": " * bool(raised) + "; ".join(raised),)


def _origin(origin: Origin) -> str:
    runs = [
        [line for _, line in run]
        for _, run in itertools.groupby(enumerate(origin.lines), lambda pair: pair[1] - pair[0])
    ]
    lines = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return origin.source + f":{lines}" * bool(lines) + f" {', '.join(origin.paths)}" * bool(origin.paths)


def question(answer: WhyNot) -> str:
    return f"Why not {'the operator ' * (answer.kind is Kind.OPERATOR)}{answer.thing}?"


def verdict(answer: WhyNot) -> str:
    """The reason, in a sentence or two."""
    if answer.reason is Reason.TOLD:
        told = {
            Kind.EVENT: "It is told",
            Kind.PERSON: f"{answer.thing} is named",
            Kind.OPERATOR: "It is used",
        }
        numbers = [str(index + 1) for index in answer.sentences]
        where = (
            f"in sentence{'s' * (len(numbers) > 1)} {_listed(numbers)}" if numbers else "and adds no words"
        )
        return f"{told[answer.kind]}, {where}."
    if answer.reason is Reason.DROPPED:
        if not answer.causes:
            return "The editor dropped it."
        return f"It cannot be told without what the editor dropped: {'; '.join(answer.causes)}."
    if answer.reason is Reason.UNWORDED:
        return f"No frame can word {_listed(answer.causes)}: a value in it is unknown, or a word is banned."
    if answer.reason is Reason.NO_MATCH and answer.kind is Kind.OPERATOR:
        unset = f"Nothing in this story sets its goal, {_listed(answer.causes)}." if answer.causes else ""
        return unset or "It does not apply in this story."
    if answer.reason is Reason.NOT_WORTH and not answer.trial:
        return "It is not worth its words."
    if answer.reason is Reason.OUTRANKED and answer.trial and not answer.trial.loss:
        return "It ties with what it would replace, and the tie went the other way."
    return _REASONS[answer.reason]


def answer_items(answer: WhyNot) -> list[Item]:
    sentences = answer.story.sentences
    nearest = "The nearest ways to it" if answer.kind is not Kind.OPERATOR else "What stands in its way"
    items = [
        *(Item(f"{index + 1}. {sentences[index].text}") for index in answer.sentences),
        *[Item(nearest, items=tuple(map(_miss, answer.misses)))] * bool(answer.misses),
        *(
            _clash(answer, list(run))
            for _, run in itertools.groupby(answer.clashes, lambda one: one.sentence)
        ),
    ]
    if answer.trial:
        items.append(_trial(answer.trial))
    elif answer.reason in (Reason.OVER_BUDGET, Reason.OUTRANKED, Reason.NOT_WORTH):
        items.append(Item("No story of this length was found that has it."))
    return items


def _miss(miss: Miss) -> Item:
    values = " · ".join(f"{term} = {value}" for term, value in miss.values)
    notes = (
        _quoted(miss.description),
        f"for {miss.goal}",
        miss.condition,
        values and f"here {values}",
        *(f"{one.name} is at {one.place} {_quoted(one.text)}".strip() for one in miss.definitions),
        f"{miss.further} more would fail after this condition" if miss.further else "",
    )
    head = f"{miss.operator}: {_FAILURES[miss.failure].format(miss.culprit)}"
    return Item(head, miss.place, tuple(filter(None, notes)))


def _clash(answer: WhyNot, clashes: list[Clash]) -> Item:
    index = clashes[0].sentence
    needs = (Item(f"{one.fact}, by {one.holder}; {one.blocked} needs it untold") for one in clashes)
    if index is None:
        return Item("The plan has claimed", items=tuple(needs))
    return Item(
        f"Sentence {index + 1} covers",
        notes=(_quoted(answer.story.sentences[index].text),),
        items=tuple(needs),
    )


def _trial(trial: Trial) -> Item:
    earned = round(trial.cost - trial.loss, 2)
    notes = (
        f"by {' > '.join(trial.operators)}" + f", in place of {trial.replaces}" * bool(trial.replaces),
        f"the operators would earn {_more(earned)}, and the words would cost {_more(trial.cost)}",
    )
    changes = (
        *_changes("it would gain", "its ", trial.added),
        *_changes("it would lose", "", trial.displaced),
    )
    how = "Pinned" if trial.pinned else "Made to have it"
    return Item(f"{how}, the story would score {_more(-trial.loss)}", notes=notes, items=changes)


def _more(amount: float) -> str:
    return f"{abs(amount):g} {'more' if amount > 0 else 'less'}" if amount else "the same"


def _changes(verb: str, whose: str, changes: Iterable[Change]) -> Iterator[Item]:
    for change in changes:
        messages = ", ".join(dict.fromkeys(task.partition("(")[0] for task in change.messages))
        yield Item(
            f"{verb} {'part of ' * (not change.whole)}{whose}sentence {change.sentence + 1} ({messages})",
            notes=(_quoted(change.text),),
        )
