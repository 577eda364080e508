"""Asks a model for the answers that a run lacks, within a limit on requests and a budget."""

import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from queue import Empty, SimpleQueue

from mascod.reasoning.model import TOO_LONG, Model
from mascod.reasoning.replies import read_reply
from mascod.root.evaluation.options import Options
from mascod.root.evaluation.store import AnswerLog, Answers
from mascod.root.progress import Note, Progress
from mascod.schema.answers import Reply, Usage
from mascod.schema.errors import MascodError
from mascod.schema.runs import StoredAnswer
from mascod.schema.task import Task

_MOST_FAILURES_IN_A_ROW = 12
_GRACE_SECONDS = 60


def unanswered(tasks: Sequence[Task], samples: int, answers: Answers) -> list[tuple[Task, int]]:
    """First samples come first, and requests that have failed last: the run may stop early."""
    wanted = [
        (task, sample)
        for sample in range(samples)
        for task in tasks
        if (task.id, sample) not in answers or answers[task.id, sample].error is not None
    ]
    return sorted(wanted, key=lambda request: (request[0].id, request[1]) in answers)


def stored(reply: Reply, pair: str, sample: int, when: str | None = None) -> StoredAnswer:
    reading = read_reply(reply)
    return StoredAnswer(
        **{name: getattr(reply, name) for name in Reply.model_fields},
        id=pair,
        sample=sample,
        status=reading.status,
        verdict=reading.answer.verdict if reading.answer else None,
        time=when,
    )


def total_usage(usages: Sequence[Usage]) -> Usage:
    costs = [usage.cost for usage in usages if usage.cost is not None]
    return Usage(
        input_tokens=sum(usage.input_tokens for usage in usages),
        output_tokens=sum(usage.output_tokens for usage in usages),
        cost=sum(costs) if costs else None,
        estimated=any(usage.estimated for usage in usages),
    )


class Asking:
    """One command's requests. A budget covers all replies in the folder, earlier ones too."""

    def __init__(self, name: str, model: Model, log: AnswerLog, options: Options) -> None:
        self._name, self._model, self._log, self._options = name, model, log, options
        self._done: SimpleQueue[StoredAnswer | BaseException] = SimpleQueue()
        self._flying = 0
        self._failures = 0
        self._limit = 1
        """Until the first reply: it shows a wrong key, and the fields that the server refuses."""
        self._replies = 0
        self._spent = Usage()
        for answer in log.answers.values():
            self._count(answer)

    def ask(self, wanted: list[tuple[Task, int]], progress: Progress, note: Note) -> None:
        waiting = deque(wanted)
        stop: str | None = None
        try:
            while True:
                while waiting and self._flying < self._limit and not (stop := self._stop()):
                    self._start(*waiting.popleft())
                if not self._flying:
                    break
                self._receive()
                self._show(progress, len(wanted), len(waiting) + self._flying)
        except BaseException:
            self._land(note)
            raise
        if waiting:
            note(f"{self._name}: stopped with {len(waiting)} requests left: {stop}")

    def _start(self, task: Task, sample: int) -> None:
        if self._name.startswith("openai/"):
            # A daemon, so that a server that hangs cannot hold the process after Ctrl-C.
            threading.Thread(target=self._work, args=(task, sample), daemon=True).start()
        else:
            self._done.put(self._request(task, sample))
        self._flying += 1

    def _work(self, task: Task, sample: int) -> None:
        try:
            self._done.put(self._request(task, sample))
        except BaseException as error:
            self._done.put(error)

    def _request(self, task: Task, sample: int) -> StoredAnswer:
        reply = self._model.answer(task, sample)
        usage = reply.usage
        if usage.cost is None and reply.error is None:
            cost = self._options.cost(usage.input_tokens, usage.output_tokens)
            reply = reply.model_copy(update={"usage": usage.model_copy(update={"cost": cost})})
        answer = stored(reply, task.id, sample, datetime.now(UTC).isoformat(timespec="seconds"))
        self._log.add(answer)
        return answer

    def _receive(self) -> None:
        outcome = self._done.get()
        self._flying -= 1
        if isinstance(outcome, BaseException):
            raise outcome
        self._count(outcome)
        if outcome.error is None:
            self._failures = 0
            self._limit = self._options.concurrency if self._name.startswith("openai/") else 1
            if self._options.cost_budget is not None and outcome.usage.cost is None:
                raise MascodError(
                    "no cost is reported, so --cost-budget needs --input-price and --output-price"
                )
        elif not outcome.error.startswith(TOO_LONG):
            self._failures += 1

    def _count(self, answer: StoredAnswer) -> None:
        if answer.error is None:
            self._replies += 1
            self._spent = total_usage([self._spent, answer.usage])

    def _projected(self, more: int) -> tuple[float, float]:
        """Tokens and dollars, after `more` replies of the mean size so far."""
        scale = 1 + more / max(self._replies, 1)
        spent = self._spent
        return (spent.input_tokens + spent.output_tokens) * scale, (spent.cost or 0) * scale

    def _stop(self) -> str | None:
        options = self._options
        tokens, cost = self._projected(self._flying + 1)
        if options.token_budget is not None and tokens > options.token_budget:
            return f"the budget of {options.token_budget} tokens is spent"
        if options.cost_budget is not None and cost >= options.cost_budget:
            return f"the budget of ${options.cost_budget:g} is spent"
        if self._failures >= _MOST_FAILURES_IN_A_ROW + self._limit:
            return f"{self._failures} requests in a row failed"
        return None

    def _show(self, progress: Progress, total: int, left: int) -> None:
        progress(self._name, total - left, total)
        (tokens, cost), (all_tokens, all_cost) = self._projected(0), self._projected(left)
        if tokens:
            progress("  tokens (projected)", round(tokens), round(all_tokens))
        if cost:
            progress("  cents (projected)", round(100 * cost), round(100 * all_cost))

    def _land(self, note: Note) -> None:
        """Requests in flight are paid for, so they get some time to reach the disk."""
        if self._flying:
            note(f"Waiting for {self._flying} replies in flight; Ctrl-C gives them up.")
        deadline = time.monotonic() + _GRACE_SECONDS
        with suppress(Empty):
            for _ in range(self._flying):
                self._done.get(timeout=max(deadline - time.monotonic(), 0))
