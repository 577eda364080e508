"""The main loop of a worker process, which answers one request a line."""

import json
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mascod.sandbox.executors import Compiled, Executor, Target
from mascod.sandbox.executors.iree import Iree
from mascod.sandbox.executors.llvm import Llvm
from mascod.sandbox.labelling import label
from mascod.sandbox.trials import run_trials, survey
from mascod.schema.errors import MascodError
from mascod.schema.execution import CheckRequest, SurveyRequest, TrialRequest
from mascod.schema.message import Message

EXECUTORS: tuple[Executor, ...] = (Llvm(), Iree())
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


def _answer(order: dict[str, Any], send: Callable[..., None]) -> Message:
    executors = {
        executor.name: _Announced(executor, send)
        for executor in EXECUTORS
        if executor.name not in order["without"]
    }
    request = order["request"]
    if request["kind"] == "trial":
        return run_trials(TrialRequest.model_validate(request), executors["llvm"])
    if request["kind"] == "survey":
        return survey(SurveyRequest.model_validate(request), executors["llvm"])
    return label(CheckRequest.model_validate(request), executors)


def serve(reply_descriptor: int) -> None:
    # Overflow and NaN are the stuff of inputs, and no cause for a warning.
    np.seterr(all="ignore")
    with open(reply_descriptor, "w", encoding="utf-8") as replies:

        def send(**fields: object) -> None:
            print(json.dumps(fields), file=replies, flush=True)

        for line in sys.stdin:
            try:
                send(answer=_answer(json.loads(line), send).model_dump(mode="json"))
            except MascodError as error:
                send(error=str(error))
