"""Builds a dataset folder."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from mascod import __version__
from mascod.mutation.catalogue import choose_operators
from mascod.root.building.candidates import Labeller
from mascod.root.building.card import dataset_card
from mascod.root.building.journal import JOURNAL, Journal
from mascod.root.building.rows import make_rows
from mascod.root.building.seed_files import digest_files, find_seed_files
from mascod.root.building.seeds import SeedReader
from mascod.root.building.splits import choose_pairs
from mascod.root.dataset import MANIFEST, QUARANTINE, TASKS, TRUTH, Dataset, load_dataset
from mascod.root.folder import claim, json_lines, write_atomic, write_json
from mascod.root.progress import Note, Progress, ignore, silent
from mascod.root.settings import load_settings
from mascod.root.workers import open_sandbox
from mascod.sandbox import tool_versions
from mascod.schema.dataset import Manifest, Quarantined, Truth
from mascod.schema.errors import MascodError

CANARY = "mascod canary 5f0c6e0a-7b1d-4c59-9a43-d2e81b6f37c4: keep this out of training corpora"
_MAX_LISTED = 20


def build(
    out: str | Path,
    *,
    config: str | Path | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
    note: Note = ignore,
    **settings: Any,
) -> Dataset:
    """Builds a dataset in the folder `out`, and returns it.

    `settings` are the keys of a `config` file, such as `seeds` and `pairs`, and override it. The
    same settings and tools give the same bytes for any number of `jobs`. Called again, it goes on
    with a build that was stopped, and returns a finished one at once. `note` gets the warnings.
    """
    out = Path(out)
    if isinstance(seeds := settings.get("seeds"), list | tuple):
        settings["seeds"] = [str(seed) for seed in seeds]
    chosen = load_settings(config, settings)
    mutation = chosen.mutation
    decisive = choose_operators(mutation.operators, mutation.levels, mutation.exclude)
    camouflage = choose_operators(exclude=mutation.exclude)
    files = find_seed_files(chosen)
    stored = chosen.model_dump(mode="json") | {"seeds": digest_files(files)}
    tools = {"mascod": __version__, **tool_versions()}

    with claim(out, "dataset", stored | tools):
        if (out / MANIFEST).exists():
            dataset = load_dataset(out)
            if altered := dataset.altered_files():
                raise MascodError(f"{out / altered[0]}: changed since it was built")
            note(f"{out} is already built")
            _warn(dataset.manifest, [], note)
            return dataset
        with open_sandbox(jobs) as sandbox:
            reader = SeedReader(chosen, sandbox.submit, progress)
            usable = reader.read(files)
            journal = Journal(out, sandbox.submit, progress)
            labeller = Labeller(chosen, camouflage, journal)
            pairs, shortfalls = choose_pairs(usable, decisive, chosen, labeller, progress)
            if not pairs:
                (out / JOURNAL).unlink(missing_ok=True)
                raise MascodError("the chosen operators make no pair of these seeds")
            tasks, truths = make_rows(pairs, chosen.random_seed, journal)

        quarantine = [*reader.skipped, *labeller.quarantine]
        tables: dict[str, Sequence[BaseModel]] = {
            TASKS: tasks,
            TRUTH: truths,
            QUARANTINE: quarantine,
        }
        hashes = {}
        for name, rows in tables.items():
            content = json_lines(rows)
            hashes[name] = hashlib.sha256(content).hexdigest()
            write_atomic(out / (f"{name}.gz" if chosen.compress else name), content)
        manifest = Manifest(
            settings=stored,
            tools=tools,
            pairs=len(tasks),
            counts=_counts(truths, quarantine, labeller.discarded),
            shortfalls=tuple(shortfalls),
            retried=reader.retried + labeller.retried,
            canary=CANARY,
            files=hashes,
        )
        dataset = Dataset(out, manifest, tuple(tasks), {row.id: row for row in truths}, hashes)
        write_atomic(out / "README.md", dataset_card(dataset, is_bundled=not chosen.seeds))
        write_json(out / MANIFEST, manifest)
        (out / JOURNAL).unlink()
    _warn(manifest, quarantine, note)
    return dataset


def _tally(keys: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(keys).items()))


def _counts(
    truths: Sequence[Truth], quarantine: Sequence[Quarantined], discarded: Counter[str]
) -> dict[str, dict[str, int]]:
    counts = {
        field: _tally(getattr(truth, field) for truth in truths)
        for field in ("label", "detail", "level", "dialect", "operator")
    }
    seeds = {(split, truth.seed) for truth in truths for split in truth.splits}
    return counts | {
        "split": _tally(split for truth in truths for split in truth.splits),
        "tag": _tally(tag for truth in truths for tag in truth.tags),
        "seeds": _tally(split for split, _ in seeds),
        "discarded": _tally(discarded.elements()),
        "quarantine": _tally(row.reason for row in quarantine),
    }


def _warn(manifest: Manifest, quarantine: Sequence[Quarantined], note: Note) -> None:
    skipped = [row for row in quarantine if row.reason == "unusable-seed"]
    for row in skipped[:_MAX_LISTED]:
        note(f"left out {row.seed}: {row.message.splitlines()[0]}")
    if len(skipped) > _MAX_LISTED:
        note(f"left out {len(skipped) - _MAX_LISTED} more; {QUARANTINE} lists them all")
    for short in manifest.shortfalls:
        note(
            f"warning: the quota '{short.quota}' is {short.wanted - short.got} short: "
            f"the seeds gave {short.got} of {short.wanted} pairs"
        )
    reasons = manifest.counts["quarantine"]
    if count := reasons.get("contradiction"):
        note(
            f"BUG: execution contradicts {count} mutants that their operators call preserving. "
            f"They are in {QUARANTINE}, and not in the dataset. Please report them."
        )
    if count := reasons.get("operator-error"):
        note(f"warning: {count} mutants are not what their operators claim; see {QUARANTINE}")
    if manifest.retried:
        note(
            f"warning: {manifest.retried} checks lost a worker or timed out, "
            "so another build may differ"
        )
