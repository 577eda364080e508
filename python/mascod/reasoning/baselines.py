"""`baseline/` models: what can be scored without understanding a program."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import prod
from random import Random
from typing import Any, TypeVar

from mascod.schema.answers import Answer, Briefing, Reply
from mascod.schema.lines import changed_lines
from mascod.schema.task import Task
from mascod.schema.values import ValueType

Answerer = Callable[[Task, Random], dict[str, Any]]
"""Gives the fields of an answer."""

T = TypeVar("T")

_TOKEN = re.compile(r"[%@^#]?[\w.$]+|\S")
_DYNAMIC_SIZE = 4


@dataclass(frozen=True)
class Baseline:
    name: str
    answerer: Answerer

    def answer(self, task: Task, sample: int) -> Reply:
        fields = self.answerer(task, Random(f"{self.name}/{task.id}/{sample}"))
        return Reply(reply=Answer.model_validate(fields).model_dump_json(exclude_defaults=True))


def _commonest(values: Iterable[T], default: T) -> T:
    return next((value for value, _ in Counter(values).most_common(1)), default)


def _majority(briefing: Briefing) -> Answerer:
    verdict = _commonest((example.label for example in briefing.examples), briefing.labels[0])
    return lambda task, random: {"verdict": verdict}


def _random(briefing: Briefing) -> Answerer:
    return lambda task, random: {"verdict": random.choice(briefing.labels)}


def _verifier(briefing: Briefing) -> Answerer:
    return lambda task, random: {
        "verdict": "invalid" if task.id in briefing.rejected else "equivalent"
    }


def _learn(
    briefing: Briefing, features: Callable[[Task], dict[str, int]], classifier: Any
) -> Answerer:
    from sklearn.feature_extraction import DictVectorizer

    labels = [example.label for example in briefing.examples]
    if len(set(labels)) < 2:
        return _majority(briefing)
    columns = DictVectorizer()
    classifier.fit(
        columns.fit_transform(features(example.task) for example in briefing.examples), labels
    )
    return lambda task, random: {
        "verdict": str(classifier.predict(columns.transform(features(task)))[0])
    }


def _size_features(task: Task) -> dict[str, int]:
    removed, added = map(len, changed_lines(task.a, task.b))
    return {"changed": removed + added, "growth": added - removed}


def _diff_size(briefing: Briefing) -> Answerer:
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(min_samples_leaf=0.02, random_state=0)
    return _learn(briefing, _size_features, tree)


def _token_features(task: Task) -> dict[str, int]:
    """The tokens that the edits remove and add, and the ops on the lines that they touch."""
    removed, added = (
        Counter(_TOKEN.findall("\n".join(lines.values())))
        for lines in changed_lines(task.a, task.b)
    )
    return (
        {"bias": 1}
        | {f"-{token}": 1 for token in removed - added}
        | {f"+{token}": 1 for token in added - removed}
        | {f"={token}": 1 for token in removed & added if token[0].isalpha() and "." in token}
    )


def _changed_tokens(briefing: Briefing) -> Answerer:
    from sklearn.linear_model import LogisticRegression

    return _learn(briefing, _token_features, LogisticRegression(max_iter=1000))


def _random_argument(argument: ValueType, random: Random) -> object:
    def element() -> object:
        if argument.element == "i1":
            return random.randint(0, 1)
        if "f" in argument.element:
            return round(random.gauss(0, 2), 2)
        return random.randint(-8 if re.fullmatch(r"s?i\d+", argument.element) else 0, 8)

    if argument.kind == "scalar":
        return element()
    shape = [_DYNAMIC_SIZE if size is None else size for size in argument.shape]
    return {"shape": shape, "values": [element() for _ in range(prod(shape))]}


def _guess(briefing: Briefing) -> Answerer:
    """The floor of the other dimensions: a random input, guessed outputs and the diff, copied."""
    output = _commonest((value for example in briefing.examples for value in example.probed), "0")
    failure = _commonest(filter(None, (example.failure for example in briefing.examples)), None)

    def answer(task: Task, random: Random) -> dict[str, Any]:
        removed, added = changed_lines(task.a, task.b)
        function = briefing.functions.get(task.id)
        outputs = [output] * len(task.probe.elements) if task.probe else None
        return {
            # The one verdict that all of these claims agree with.
            "verdict": "fails",
            "lines": [f"A{number}" for number in removed] + [f"B{number}" for number in added],
            "quotes": [line.strip() for line in added.values()],
            "counterexample": function
            and [_random_argument(argument, random) for argument in function.arguments],
            "cause": {"line": f"B{min(added)}", "a": 0, "b": 1} if added else None,
            "predictions": {"a": outputs, "b": outputs, "failure": failure},
        }

    return answer


ANSWERERS: dict[str, Callable[[Briefing], Answerer]] = {
    "majority": _majority,
    "random": _random,
    "verifier": _verifier,
    "diff-size": _diff_size,
    "changed-tokens": _changed_tokens,
    "guess": _guess,
}
