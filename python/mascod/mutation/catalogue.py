"""The operators, as the C++ registry lists them."""

from functools import cache

from mascod import _native
from mascod.schema.mutation import LEVELS, Operator


@cache
def operators() -> tuple[Operator, ...]:
    """Every mutation operator, by level and then by id."""
    found = [
        Operator.model_validate(
            {
                "id": info.id,
                "level": info.level,
                "dialects": info.dialects.replace(",", " ").split(),
                "summary": info.summary,
                "tags": info.tags.replace(",", " ").split(),
            }
        )
        for info in _native.operators()
    ]
    return tuple(sorted(found, key=lambda operator: (LEVELS.index(operator.level), operator.id)))
