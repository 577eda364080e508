"""An execution-grounded benchmark of whether language models understand MLIR.

The names in `__all__` are the public interface. Each loads when it is first used.
"""

from pkgutil import resolve_name

__version__ = "0.1.0"

_MODULES = {
    "build": "root.building.build",
    "check": "root.check",
    "difftest": "root.difftest.difftest",
    "evaluate": "root.evaluation.evaluate",
    "import_pairs": "root.importing.import_pairs",
    "load_dataset": "root.dataset",
    "mutate": "root.mutate",
    "operators": "mutation.catalogue",
    "prompts": "root.evaluation.prompts",
    "replay": "root.sites",
    "run": "root.run",
    "score": "root.evaluation.score",
    "sites": "root.sites",
    "verify": "root.verify",
    "write_report": "root.evaluation.report",
    "Check": "schema.execution",
    "Dataset": "root.dataset",
    "Edit": "schema.mutation",
    "Findings": "schema.findings",
    "MascodError": "schema.errors",
    "Mutant": "schema.mutants",
    "Operator": "schema.mutation",
    "Relabelled": "schema.imports",
    "Reward": "root.evaluation.reward",
    "Site": "schema.mutants",
    "Summary": "schema.runs",
    "Table": "report.table",
    "Task": "schema.task",
    "Truth": "schema.dataset",
    "Value": "schema.values",
    "Verification": "root.verify",
}

__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'mascod' has no attribute '{name}'")
    return resolve_name(f"mascod.{_MODULES[name]}:{name}")


def __dir__() -> list[str]:
    return __all__
