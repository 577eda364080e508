"""Compares a number that a model wrote with one that execution recorded."""

import math
import re

_TOLERANCE = 0.01
_WIDTHS = (8, 16, 32, 64)
_INTEGER = re.compile(r"[-+]?(?:[0-9]{1,40}|0x[0-9a-f]{1,32})")


def _read(text: str) -> int | float | None:
    if text in ("true", "false"):
        return int(text == "true")
    if _INTEGER.fullmatch(text):
        return int(text, 16 if "x" in text else 10)
    try:
        return float(text)
    except ValueError:
        return None


def matches(stated: str | None, recorded: str) -> bool:
    """Integers exactly, in their signed or unsigned reading; floats within 1%."""
    claim, fact = None if stated is None else _read(stated), _read(recorded)
    if claim is None or fact is None:
        # Where two values differ in shape, a trace records the shapes.
        return stated == recorded
    if isinstance(fact, int):
        widths = (width for width in _WIDTHS if -(1 << width - 1) <= fact < 0)
        return claim == fact or any(claim == fact + (1 << width) for width in widths)
    if math.isnan(fact):
        return math.isnan(claim)
    return math.isclose(claim, fact, rel_tol=_TOLERANCE)


def same(first: str, second: str) -> bool:
    """Whether two spellings stand for one number. Zeros of opposite sign do not."""
    x, y = _read(first), _read(second)
    if x == y == 0:
        return first.startswith("-") == second.startswith("-")
    return first == second or (x is not None and x == y)
