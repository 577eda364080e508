"""Reads a dataset folder."""

import hashlib
import shlex
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from mascod.root.bundled import bundled
from mascod.root.records import R, parse_json_lines, read_content, read_json
from mascod.schema.dataset import SPLITS, Manifest, Truth
from mascod.schema.errors import MascodError
from mascod.schema.task import Task

MANIFEST = "manifest.json"
TASKS = "tasks.jsonl"
TRUTH = "truth.jsonl"
QUARANTINE = "quarantine.jsonl"

_NAMED = ("v1",)


@dataclass(frozen=True)
class Dataset:
    path: Path
    manifest: Manifest
    tasks: tuple[Task, ...]
    """In an order that says nothing of their labels."""
    truths: dict[str, Truth]
    """By id."""
    hashes: dict[str, str]
    """Of the files as they are now; the manifest has them as they were built."""

    def split(self, name: str | None) -> tuple[Task, ...]:
        """The tasks of one split, or all of them."""
        if name is None:
            return self.tasks
        if name not in SPLITS:
            raise MascodError(f"unknown split '{name}'; the splits are {', '.join(SPLITS)}")
        tasks = tuple(task for task in self.tasks if name in self.truths[task.id].splits)
        if not tasks:
            raise MascodError(f"{self.path}: the split '{name}' holds no pair")
        return tasks

    def altered_files(self) -> list[str]:
        return [name for name, now in self.hashes.items() if self.manifest.files.get(name) != now]


def locate_dataset(dataset: str | Path) -> Path:
    path = Path(dataset)
    if not path.exists() and str(dataset) in _NAMED:
        path = bundled("data") / path
        if not path.exists():
            command = shlex.join(["mascod", "build", f"--config={path}.toml", f"--out={path}"])
            raise MascodError(f"{dataset} is not built yet. Build it with: {command}")
    if not path.is_dir():
        raise MascodError(f"{dataset}: no such folder")
    if (path / "dataset" / MANIFEST).exists():
        return path / "dataset"
    if not (path / MANIFEST).exists():
        raise MascodError(f"{path}: no {MANIFEST}: not a dataset, or its build has not finished")
    return path


def load_dataset(dataset: str | Path) -> Dataset:
    """Reads a folder that `build` or `run` wrote, or the standard dataset `v1`."""
    path = locate_dataset(dataset)
    manifest = read_json(path / MANIFEST, Manifest)
    hashes: dict[str, str] = {}

    def rows(name: str, kind: type[R]) -> list[R]:
        compressed = path / f"{name}.gz"
        file = compressed if compressed.exists() and not (path / name).exists() else path / name
        content = read_content(file)
        hashes[name] = hashlib.sha256(content).hexdigest()
        return parse_json_lines(content, kind, file)

    tasks, truths = rows(TASKS, Task), rows(TRUTH, Truth)
    ids = {TASKS: Counter(task.id for task in tasks), TRUTH: Counter(truth.id for truth in truths)}
    for name, counts in ids.items():
        for pair in ids[TASKS] | ids[TRUTH]:
            if counts[pair] != 1:
                raise MascodError(f"{path / name}: {counts[pair]} rows for the pair '{pair}'")
    if len(tasks) != manifest.pairs:
        raise MascodError(f"{path}: {len(tasks)} pairs, but its manifest says {manifest.pairs}")
    return Dataset(path, manifest, tuple(tasks), {truth.id: truth for truth in truths}, hashes)
