"""Random numbers that depend on what they are for, and not on the order of work."""

import random

# Small enough for every JSON reader to keep exact.
_RANDOM_SEED_BITS = 32


def chance(*purpose: str | int) -> random.Random:
    return random.Random(repr(purpose))


def draw_random_seed(source: random.Random) -> int:
    return source.getrandbits(_RANDOM_SEED_BITS)
