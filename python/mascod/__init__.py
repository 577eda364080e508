"""An execution-grounded benchmark of whether language models understand MLIR.

The names in `__all__` are the public interface. Each loads when it is first used.
"""

from pkgutil import resolve_name

__version__ = "0.1.0"

__all__ = [
    "MascodError",
    "Reward",
    "build",
    "check",
    "evaluate",
    "load_dataset",
    "mutate",
    "operators",
    "prompts",
    "run",
    "score",
    "verify",
    "write_report",
]

_PLACES = {
    "MascodError": "schema.errors:MascodError",
    "Reward": "root.evaluation.reward:Reward",
    "build": "root.building.build:build",
    "check": "root.check:check",
    "evaluate": "root.evaluation.evaluate:evaluate",
    "load_dataset": "root.dataset:load_dataset",
    "mutate": "root.mutate:mutate",
    "operators": "mutation.catalogue:operators",
    "prompts": "root.evaluation.prompts:prompts",
    "run": "root.run:run",
    "score": "root.evaluation.score:score",
    "verify": "root.verify:verify",
    "write_report": "root.evaluation.report:report",
}


def __getattr__(name: str) -> object:
    if name not in _PLACES:
        raise AttributeError(f"module 'mascod' has no attribute '{name}'")
    return resolve_name(f"mascod.{_PLACES[name]}")


def __dir__() -> list[str]:
    return __all__
