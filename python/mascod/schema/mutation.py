"""What the mutation agent tells root."""

from typing import Literal, get_args

from mascod.schema.message import Message, Record

Level = Literal["syntactic", "parameter", "operator", "structural", "failure"]
LEVELS: tuple[Level, ...] = get_args(Level)

Effect = Literal["preserving", "changing", "failing", "invalid"]
"""What an operator claims at a site. A claim is never a label."""


class Operator(Record):
    id: str
    level: Level
    dialects: tuple[str, ...]
    summary: str
    tags: tuple[str, ...]


class Edit(Record):
    """An operator applied at a site of the program that the edits before it made."""

    operator: str
    site: int
    """Its number among the operator's sites in that program."""
    effect: Effect
    change: str
    """The visible edit and its direction, such as `divsi->divui`."""
    random_seed: int
    lines_a: tuple[int, ...]
    lines_b: tuple[int, ...]
    """The lines that it touched, in the seed and in the finished mutant, counted from 1."""


class MutantFile(Edit, Message):
    """A row of the `mutants.jsonl` that `mascod mutate` writes."""

    file: str
    original: str
    """The program as mascod prints it, of which `lines_a` speaks."""
    level: Level
