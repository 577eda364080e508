"""What every kind of model gives and gets."""

from typing import Annotated, Literal, Protocol

from pydantic import Field, JsonValue, NonNegativeInt, PositiveInt

from mascod.schema.answers import Reply
from mascod.schema.message import Record
from mascod.schema.task import Task

ResponseFormat = Literal["schema", "json", "none"]

TOO_LONG = "the prompt is too long"
"""Starts the error of a request that would fail again, however well the model works."""

_CHARACTERS_PER_TOKEN = 2.5
"""MLIR is dense in digits and punctuation, so this is lower than for prose."""


class Request(Record):
    """The settings that shape a reply. None leaves one to the model."""

    temperature: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    max_tokens: PositiveInt | None = None
    reasoning_effort: str | None = None
    response_format: ResponseFormat = "schema"
    extra: dict[str, JsonValue] = Field(default_factory=dict)


class Connection(Record):
    """How to reach a server."""

    base_url: str | None = None
    api_key_env: str = "OPENAI_API_KEY"
    timeout: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 600
    retries: NonNegativeInt = 4


class Model(Protocol):
    def answer(self, task: Task, sample: int) -> Reply:
        """A fault of this request is the reply's `error`; one that all would meet is raised."""


def estimate_tokens(text: str) -> int:
    return round(len(text) / _CHARACTERS_PER_TOKEN)
