"""The main loop of a worker process, which answers one order a line."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from mascod.sandbox.executors import Compiled, Executor, Target
from mascod.sandbox.executors.iree import Iree
from mascod.sandbox.executors.llvm import Llvm
from mascod.sandbox.labelling import Labelling
from mascod.sandbox.trials import run_trials, survey
from mascod.schema.errors import MascodError
from mascod.schema.execution import (
    Check,
    CheckRequest,
    ExecutorName,
    SurveyRequest,
    TrialRequest,
)
from mascod.schema.message import Message

_LLVM, _IREE = Llvm(), Iree()
_EXECUTORS: tuple[Executor, ...] = (_LLVM, _IREE)
"""The first that can compile a pair searches for its witness."""


class _Announced:
    """Tells the parent which executor is at work, so that it knows what a crash was."""

    def __init__(self, executor: Executor, send: Callable[..., None]) -> None:
        self.name = executor.name
        self._executor = executor
        self._send = send

    def compile(self, targets: Sequence[Target]) -> list[Compiled]:
        self._send(executor=self.name)
        return self._executor.compile(targets)


class _PostponedError(Exception):
    pass


class _Collector:
    """Stands in for IREE, to learn what a batch of pairs needs compiled."""

    name: ExecutorName = "iree"

    def __init__(self) -> None:
        self.targets: list[Target] = []

    def compile(self, targets: Sequence[Target]) -> list[Compiled]:
        self.targets += targets
        raise _PostponedError


def _label_batch(requests: list[CheckRequest]) -> list[Check]:
    labellings = [Labelling(request) for request in requests]
    collector = _Collector()
    done = {}
    for labelling in labellings:
        with suppress(_PostponedError):
            done[labelling] = labelling.decide({"llvm": _LLVM, "iree": collector})
    _IREE.prepare(collector.targets)
    return [done.get(each) or each.decide({"llvm": _LLVM, "iree": _IREE}) for each in labellings]


def _answer(order: dict[str, Any], send: Callable[..., None]) -> Sequence[Message]:
    request, *more = order["requests"]
    if more:
        return _label_batch([CheckRequest.model_validate(each) for each in order["requests"]])
    executors = {
        executor.name: _Announced(executor, send)
        for executor in _EXECUTORS
        if executor.name not in order["without"]
    }
    if request["kind"] == "trial":
        return [run_trials(TrialRequest.model_validate(request), executors["llvm"])]
    if request["kind"] == "survey":
        return [survey(SurveyRequest.model_validate(request), executors["llvm"])]
    return [Labelling(CheckRequest.model_validate(request)).decide(executors)]


def serve(reply_descriptor: int) -> None:
    # Overflow and NaN are the stuff of inputs, and no cause for a warning.
    np.seterr(all="ignore")
    with open(reply_descriptor, "w", encoding="utf-8") as replies:

        def send(**fields: object) -> None:
            print(json.dumps(fields), file=replies, flush=True)

        for line in sys.stdin:
            try:
                answers = _answer(json.loads(line), send)
                send(answers=[answer.model_dump(mode="json") for answer in answers])
            except MascodError as error:
                send(error=str(error))
