"""How many workers the sandbox gets."""

import os

from mascod.sandbox import Sandbox
from mascod.schema.errors import MascodError


def open_sandbox(jobs: int | None) -> Sandbox:
    """None means one for each core that this process may use."""
    if jobs is not None and jobs < 1:
        raise MascodError(f"jobs must be positive, not {jobs}")
    return Sandbox(jobs=jobs or len(os.sched_getaffinity(0)))
