"""Labels the pairs of a dataset again, from their text alone."""

from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mascod.root.building.probes import probe_request, probe_result
from mascod.root.dataset import load_dataset
from mascod.root.progress import Progress, silent
from mascod.root.workers import open_sandbox
from mascod.sandbox import Sandbox, tool_versions
from mascod.schema.dataset import Truth
from mascod.schema.errors import MascodError
from mascod.schema.execution import Check, CheckRequest, TrialRequest
from mascod.schema.message import Message, Record
from mascod.schema.task import Task


class Mismatch(Record):
    subject: str
    """A pair's id, or a file's name."""
    message: str


class Verification(Message):
    pairs: int
    mismatches: tuple[Mismatch, ...]
    other_tools: tuple[str, ...]
    """The tools whose versions or flags are not those of the build."""


@dataclass(frozen=True)
class _Pending:
    task: Task
    truth: Truth
    check: "Future[Any]"
    witness: "Future[Any] | None"
    probe: "Future[Any] | None"


def verify(
    dataset: str | Path,
    *,
    split: str | None = None,
    limit: int | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Verification:
    """Labels each pair again, replays its witness and its probe, and checks the files' hashes.

    `limit` takes the first pairs, which in a built dataset are a random sample.
    """
    if limit is not None and limit < 1:
        raise MascodError("the limit must be positive")
    loaded = load_dataset(dataset)
    tasks = sorted(loaded.split(split)[:limit], key=lambda task: task.a)
    mismatches = [
        Mismatch(subject=name, message="its hash is not the one in the manifest")
        for name in loaded.altered_files()
    ]
    with open_sandbox(jobs) as sandbox:
        pending = [_submit(sandbox, task, loaded.truths[task.id]) for task in tasks]
        for done, pair in enumerate(pending, start=1):
            try:
                messages = list(_compare(pair))
            except MascodError as error:
                messages = [str(error)]
            mismatches += [Mismatch(subject=pair.task.id, message=text) for text in messages]
            progress("verifying pairs", done, len(pending))
    tools = loaded.manifest.tools
    other_tools = tuple(name for name, now in tool_versions().items() if tools.get(name) != now)
    return Verification(pairs=len(tasks), mismatches=tuple(mismatches), other_tools=other_tools)


def _submit(sandbox: Sandbox, task: Task, truth: Truth) -> _Pending:
    entry = truth.function.name if truth.function else None
    # The search gets no help from the witness, which is replayed apart from it.
    check = sandbox.submit(CheckRequest(a=task.a, b=task.b, entry=entry))
    witness = probe = None
    if truth.witness is not None:
        replay = TrialRequest(a=task.a, b=task.b, entry=entry, inputs=(truth.witness,))
        witness = sandbox.submit(replay)
    if task.probe:
        probe = sandbox.submit(probe_request(task.a, task.b, task.probe, truth.label))
    return _Pending(task, truth, check, witness, probe)


def _compare(pair: _Pending) -> Iterator[str]:
    truth = pair.truth
    check: Check = pair.check.result()
    is_proved = all(edit.effect == "preserving" for edit in truth.edits)
    detail = "construction" if check.detail == "tested" and is_proved else check.detail
    if (check.label, detail) != (truth.label, truth.detail):
        yield f"stored as {truth.label}: {truth.detail}, but found {check.label}: {detail}"
        return
    if missing := set(truth.executors) - set(check.executors):
        yield f"{' and '.join(sorted(missing))} no longer backs the label"

    expected = {"divergent": "values", "fails": "fails"}.get(truth.label)
    if expected and pair.witness is None:
        yield "it has no witness"
    elif pair.witness:
        (trial,) = pair.witness.result().trials
        if trial.outcome != expected:
            yield f"its witness gives '{trial.outcome}'"
        elif check.witness == truth.witness and (
            (check.outputs_a, check.outputs_b) != (truth.outputs_a, truth.outputs_b)
        ):
            yield "the outputs on its witness are not the stored ones"

    if pair.probe and pair.task.probe:
        (trial,) = pair.probe.result().trials
        if probe_result(pair.task.probe, trial, truth.label) != truth.probe:
            yield "its probe's elements are not the stored ones"
