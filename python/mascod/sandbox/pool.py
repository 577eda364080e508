"""The workers of a sandbox, and what happens when one is lost."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, Self, overload

from mascod.sandbox.process import Limits, LostError, WorkerProcess
from mascod.schema.execution import (
    Check,
    CheckRequest,
    Survey,
    SurveyRequest,
    Trial,
    TrialRequest,
    Trials,
)

_Request = CheckRequest | TrialRequest | SurveyRequest

_PATIENCE = 4
"""How many times the usual time a request gets when it is tried again alone."""

_BATCH = 24


def _order(requests: Sequence[_Request], without: list[str]) -> dict[str, Any]:
    return {"requests": [each.model_dump(mode="json") for each in requests], "without": without}


class Sandbox:
    """Answers requests in up to `jobs` worker processes, which start when needed and are reused.

    An A that does not parse or verify raises MascodError from the future.
    """

    def __init__(self, jobs: int = 1, limits: Limits | None = None) -> None:
        self._jobs = jobs
        self._limits = limits or Limits()
        self._threads = ThreadPoolExecutor(jobs, "sandbox")
        self._workers: dict[int, WorkerProcess] = {}
        self._slots = threading.Semaphore(jobs)
        self._gate = threading.Lock()
        self._waiting: deque[tuple[CheckRequest, Future[Check]]] = deque()
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in list(self._workers.values()):
            worker.kill()
        self._threads.shutdown()
        while self._waiting:
            self._waiting.pop()[1].cancel()
        while self._workers:
            self._workers.popitem()[1].close()

    @overload
    def submit(self, request: CheckRequest) -> Future[Check]: ...
    @overload
    def submit(self, request: TrialRequest) -> Future[Trials]: ...
    @overload
    def submit(self, request: SurveyRequest) -> Future[Survey]: ...
    def submit(self, request: _Request) -> Future[Any]:
        if not isinstance(request, CheckRequest) or not request.batched or request.screen:
            return self._threads.submit(self._answer, request)
        future: Future[Check] = Future()
        self._waiting.append((request, future))
        self._threads.submit(self._answer_waiting)
        return future

    def _answer_waiting(self) -> None:
        batch = []
        with suppress(IndexError):
            for _ in range(min(_BATCH, max(len(self._waiting) // self._jobs, _BATCH // 4))):
                batch.append(self._waiting.popleft())
        answers: list[Any] = [None] * len(batch)
        if len(batch) > 1:
            # Whatever goes wrong, each request then gets its own try and its own error.
            with suppress(Exception), self._holding(1):
                order = _order([request for request, _ in batch], [])
                answers = self._ask(order, _PATIENCE * self._limits.seconds)
        for (request, future), answer in zip(batch, answers, strict=True):
            try:
                future.set_result(Check.model_validate(answer) if answer else self._check(request))
            except Exception as error:
                future.set_exception(error)

    def _answer(self, request: _Request) -> Check | Trials | Survey:
        if isinstance(request, CheckRequest):
            return self._check(request)
        try:
            answer, _ = self._persist(request, [])
        except LostError as lost:
            if isinstance(request, SurveyRequest):
                return Survey(runnable=(), skipped={"": str(lost)})
            return Trials(
                trials=(Trial(outcome="undecided", reason=str(lost)),) * len(request.inputs)
            )
        return (Survey if isinstance(request, SurveyRequest) else Trials).model_validate(answer)

    def _check(self, request: CheckRequest) -> Check:
        try:
            answer, retried = self._persist(request, ["iree"] if request.screen else [])
            return Check.model_validate(answer | {"retried": retried})
        except LostError as error:
            lost = error
        if lost.executor == "iree":
            # The pair is then one that only the checked executor can run, if that can.
            try:
                check = Check.model_validate(self._persist(request, ["iree"])[0])
            except LostError as error:
                lost = error
            else:
                if check.executors:
                    notes = (*check.diagnostics, str(lost))
                    return check.model_copy(update={"diagnostics": notes, "retried": True})
        return Check(label="undecided", detail=lost.detail, diagnostics=(str(lost),), retried=True)

    def _persist(self, request: _Request, without: list[str]) -> tuple[Any, bool]:
        """The answer, and whether it took a second try: the first may have met a busy machine."""
        order = _order([request], without)
        try:
            with self._holding(1):
                return self._ask(order, self._limits.seconds)[0], False
        except LostError:
            with self._holding(self._jobs):
                return self._ask(order, _PATIENCE * self._limits.seconds)[0], True

    @contextmanager
    def _holding(self, slots: int) -> Iterator[None]:
        with self._gate:
            for _ in range(slots):
                self._slots.acquire()
        try:
            yield
        finally:
            self._slots.release(slots)

    def _ask(self, order: dict[str, Any], seconds: float) -> Any:
        thread = threading.get_ident()
        if thread not in self._workers and not self._is_closed:
            self._workers[thread] = WorkerProcess(self._limits)
        if self._is_closed:
            raise CancelledError
        try:
            return self._workers[thread].ask(order, seconds)
        except LostError:
            self._workers.pop(thread).close()
            raise
