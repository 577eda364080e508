"""Briefs the baselines, so that none has seen a seed that it answers for."""

from collections.abc import Sequence

from mascod.judge.summary import summarise
from mascod.reasoning.models import BASELINES, open_baseline
from mascod.root.dataset import Dataset
from mascod.root.evaluation.asking import stored
from mascod.root.evaluation.judging import Judging
from mascod.schema.answers import Briefing, Example
from mascod.schema.labels import VERDICTS, Verdict
from mascod.schema.runs import StoredAnswer
from mascod.schema.scores import ShortcutScore
from mascod.schema.task import Task

_FLOOR = "baseline/guess"
_TWO_WAY: tuple[Verdict, ...] = ("equivalent", "divergent")


def brief(
    dataset: Dataset, tasks: Sequence[Task], labels: Sequence[Verdict] = VERDICTS
) -> Briefing:
    """For tasks of one side: those of `test` learn from `train`, and the other way round."""
    asked = [dataset.truths[task.id] for task in tasks]
    seeds = {truth.seed for truth in asked}
    sides = {"train" in truth.splits for truth in asked}
    examples = [
        Example(
            task=task,
            label=truth.label,
            failure=truth.detail if truth.label == "fails" else None,
            probed=truth.probe.a if truth.probe else (),
        )
        for task in dataset.tasks
        if ("train" in dataset.splits[task.id]) not in sides
        and (truth := dataset.truths[task.id]).seed not in seeds
        and truth.label in labels
    ]
    return Briefing(
        labels=tuple(labels),
        examples=tuple(examples),
        rejected=frozenset(truth.id for truth in asked if truth.detail in ("parse", "verifier")),
        functions={truth.id: truth.function for truth in asked if truth.function},
    )


def baseline_answers(
    dataset: Dataset,
    name: str,
    wanted: Sequence[tuple[Task, int]],
    labels: Sequence[Verdict] = VERDICTS,
) -> list[StoredAnswer]:
    answers = []
    for training in (False, True):
        side = [(t, n) for t, n in wanted if ("train" in dataset.splits[t.id]) == training]
        if side:
            model = open_baseline(name, brief(dataset, [task for task, _ in side], labels))
            answers += [stored(model.answer(task, n), task.id, n) for task, n in side]
    return answers


def shortcut_scores(dataset: Dataset) -> tuple[ShortcutScore, ...]:
    """What each baseline that gives only a verdict scores on `test`."""
    tested = [(task, 0) for task in dataset.tasks if "test" in dataset.splits[task.id]]
    two_way = [(task, 0) for task, _ in tested if dataset.truths[task.id].label in _TWO_WAY]
    results = []
    with Judging(dataset) as judging:
        for name in BASELINES:
            if name == _FLOOR:
                continue
            whole, narrow = (
                summarise(
                    list(judging.scores(baseline_answers(dataset, name, wanted, labels))),
                    dataset.truths,
                )
                for wanted, labels in ((tested, VERDICTS), (two_way, _TWO_WAY))
            )
            results.append(
                ShortcutScore(
                    model=name,
                    accuracy=whole.accuracy,
                    macro_f1=whole.macro_f1,
                    two_way=narrow.accuracy,
                    pairs=len(tested),
                )
            )
    return tuple(results)
