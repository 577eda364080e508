"""What a user can say about a run."""

from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, PositiveInt, ValidationError, model_validator

from mascod.reasoning.model import Connection, Request
from mascod.reasoning.prompt import Context
from mascod.root.records import describe
from mascod.schema.errors import MascodError
from mascod.schema.message import Record
from mascod.schema.runs import Selection

R = TypeVar("R", bound=Record)

_Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]

_OURS = ("model", "messages", "stream", "n")
"""The request fields that make one request one answer."""


class Options(Selection, Request, Connection):
    context: Context = "diff"
    template: Path | None = None
    concurrency: Annotated[int, Field(ge=1, le=1024)] = 8
    input_price: _Dollars | None = None
    output_price: _Dollars | None = None
    """For a million tokens."""
    token_budget: PositiveInt | None = None
    cost_budget: _Dollars | None = None
    baselines: bool = True
    jobs: PositiveInt | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.input_price is None) != (self.output_price is None):
            raise ValueError("give both --input-price and --output-price")
        if taken := [name for name in _OURS if name in self.extra]:
            raise ValueError(f"--extra cannot set '{taken[0]}'")
        return self

    def part(self, kind: type[R]) -> R:
        return kind.model_validate(self.model_dump(include=set(kind.model_fields)))

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        if self.input_price is None or self.output_price is None:
            return None
        return (input_tokens * self.input_price + output_tokens * self.output_price) / 1e6


def read_options(given: dict[str, Any]) -> Options:
    try:
        return Options.model_validate(given)
    except ValidationError as error:
        raise MascodError(describe(error)) from None
