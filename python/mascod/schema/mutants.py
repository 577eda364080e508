"""Sites and mutants, as a script gets them."""

from pydantic import Field

from mascod.schema.message import Record
from mascod.schema.mutation import Edit, Effect, Level


class Site(Record):
    """A place where an operator applies."""

    operator: str
    site: int
    """Its number among the operator's sites."""
    level: Level
    effect: Effect
    change: str
    line: int
    """In the program as mascod prints it."""


class Mutant(Edit):
    """One edit, with the program before and after it."""

    level: Level
    original: str = Field(repr=False)
    """The program as mascod prints it, of which `lines_a` speaks."""
    text: str = Field(repr=False)
