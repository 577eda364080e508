"""Turns a function and its argument shapes into a module that can be exported."""

import inspect
from collections.abc import Callable

import torch
from torch import Tensor

Results = Tensor | tuple[Tensor, ...]
Forward = Callable[..., Results]


class Seed(torch.nn.Module):
    """A module without parameters: weights are arguments, so that test inputs vary them too."""

    def __init__(self, function: Forward, examples: tuple[Tensor, ...]) -> None:
        super().__init__()
        # torch.export records source lines, which name the values, only in frames called `forward`.
        function.__code__ = function.__code__.replace(co_name="forward")
        self.function = function
        self.examples = examples
        self.name = function.__name__
        self.summary = inspect.getdoc(function) or ""
        self.arguments = list(inspect.signature(function).parameters)

    def forward(self, *arguments: Tensor) -> Results:
        return self.function(*arguments)


SEEDS: list[Seed] = []


def seed(*examples: Tensor) -> Callable[[Forward], Forward]:
    """Register a function as a seed. Its docstring becomes the file's opening comment."""

    def register(function: Forward) -> Forward:
        SEEDS.append(Seed(function, examples))
        return function

    return register


def f32(*shape: int) -> Tensor:
    return torch.zeros(shape, dtype=torch.float32)


def i8(*shape: int) -> Tensor:
    return torch.zeros(shape, dtype=torch.int8)


def i32(*shape: int) -> Tensor:
    return torch.zeros(shape, dtype=torch.int32)


def i64(*shape: int) -> Tensor:
    return torch.zeros(shape, dtype=torch.int64)
