"""The sandbox's answers to a build, kept on disk until the build ends.

A build is a function of its settings and of these answers, so one that was stopped goes on by
starting again and reading them back.
"""

import hashlib
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from mascod.root.progress import Progress
from mascod.schema.execution import CheckRequest, TrialRequest

Answer = TypeVar("Answer", bound=BaseModel)
Request = CheckRequest | TrialRequest
Submit = Callable[[Any], "Future[Any]"]

JOURNAL = ".journal"


class Journal:
    def __init__(self, folder: Path, submit: Submit, progress: Progress) -> None:
        self._path = folder / JOURNAL
        self._submit = submit
        self._progress = progress
        self._asked: dict[str, int] = {}
        lines = self._path.read_bytes().split(b"\n") if self._path.exists() else []
        self._earlier = dict(line.partition(b" ")[::2] for line in lines)

    def ask(
        self, stage: str, requests: Iterable[Request], kind: type[Answer], expected: int = 0
    ) -> list[Answer]:
        """The workers start on the first request while the later ones are still being made.

        `expected` is about how many requests the stage will make in all its calls.
        """
        pending: list[tuple[bytes, Answer | Future[Answer]]] = []
        for request in requests:
            key = hashlib.sha256(request.model_dump_json().encode()).hexdigest().encode()
            pending.append((key, self._recall(key, kind) or self._submit(request)))
        before = self._asked.get(stage, 0)
        self._asked[stage] = before + len(pending)
        total = max(expected, self._asked[stage])
        answers = []
        with self._path.open("ab", buffering=0) as file:
            for key, answer in pending:
                if isinstance(answer, Future):
                    answer = answer.result()
                    # The line break comes first, to end a line that a kill cut short.
                    file.write(b"\n" + key + b" " + answer.model_dump_json().encode())
                answers.append(answer)
                self._progress(stage, before + len(answers), total)
        return answers

    def _recall(self, key: bytes, kind: type[Answer]) -> Answer | None:
        try:
            return kind.model_validate_json(self._earlier.pop(key, b""))
        except ValidationError:
            return None
