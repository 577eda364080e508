"""Builds from a user's own files."""

import json

import pytest

from mascod import MascodError, build, load_dataset
from mascod.root.building import candidates

KERNELS = """\
func.func private @mix(%x: i8, %y: i8) -> i8 {
  %sum = arith.addi %x, %y : i8
  %product = arith.muli %sum, %y : i8
  %gap = arith.subi %product, %x : i8
  %rest = arith.subi %gap, %sum : i8
  return %rest : i8
}
func.func @main() {
  %c1 = arith.constant 1 : i8
  %mixed = call @mix(%c1, %c1) : (i8, i8) -> i8
  return
}
// -----
func.func private @outside(i8) -> i8
func.func @calls_out(%x: i8) -> i8 {
  %y = call @outside(%x) : (i8) -> i8
  return %y : i8
}
"""
SWAPS = {
    "quotas": {"equivalent": 0.5, "divergent": 0.5, "fails": 0, "invalid": 0},
    "mutation": {"operators": ["arith.swap-operands"]},
    "rules": {"hard": 0, "twins": 0},
}


@pytest.fixture(scope="module")
def seeds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeds")
    (folder / "kernels.mlir").write_text(KERNELS)
    (folder / "broken.mlir").write_text("func.func @f(")
    return [folder]


@pytest.fixture(scope="module")
def built(seeds, tmp_path_factory):
    return build(tmp_path_factory.mktemp("built"), seeds=seeds, pairs=6, jobs=2)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def quarantine(folder):
    return [json.loads(line) for line in (folder / "quarantine.jsonl").read_text().splitlines()]


def test_usable_functions_are_used_and_the_others_listed(built, seeds):
    assert {truth.seed for truth in built.truths.values()} == {"kernels.mlir#1@mix"}
    reasons = {row["seed"]: row["message"] for row in quarantine(built.path)}
    assert reasons["broken.mlir"].startswith("broken.mlir:1:")
    assert "no result" in reasons["kernels.mlir#1"]
    assert "outside" in reasons["kernels.mlir#2"]
    assert not any(str(seeds[0]).encode() in data for data in contents(built.path).values())


def test_a_stopped_build_goes_on_to_the_same_bytes_on_other_jobs(built, seeds, tmp_path):
    def stop(stage, done, total):
        if stage == "labelling pairs" and done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(tmp_path, seeds=seeds, pairs=6, jobs=1, progress=stop)
    with pytest.raises(MascodError, match="has not finished"):
        load_dataset(tmp_path)
    with (tmp_path / ".journal").open("ab") as journal:
        journal.write(b'\n0123 {"cut sh')
    build(tmp_path, seeds=seeds, pairs=6, jobs=1)
    assert contents(tmp_path) == contents(built.path)


def test_a_finished_build_is_kept(built, seeds):
    before, stages = contents(built.path), []
    again = build(built.path, seeds=seeds, pairs=6, progress=lambda *step: stages.append(step))
    assert (again.tasks, stages) == (built.tasks, [])
    with pytest.raises(MascodError, match="random_seed was 0, now 1"):
        build(built.path, seeds=seeds, pairs=6, random_seed=1)
    assert contents(built.path) == before


def test_a_quota_that_cannot_be_filled_is_reported(seeds, tmp_path):
    notes = []
    dataset = build(tmp_path, seeds=seeds, pairs=10, note=notes.append, **SWAPS)
    short = {s.quota: (s.got, s.wanted) for s in dataset.manifest.shortfalls}
    assert short == {"equivalent": (2, 5), "divergent": (2, 5)}
    assert "warning: the quota 'divergent' is 3 short: the seeds gave 2 of 5 pairs" in notes


def test_a_false_claim_to_preserve_is_reported_and_left_out(seeds, tmp_path, monkeypatch):
    """No real operator makes one on demand."""

    class Lie:
        effect = "preserving"

        def __init__(self, site):
            self.operator, self.number = site.operator, site.number
            self.change, self.line = site.change, site.line

    real = candidates.Candidate
    monkeypatch.setattr(
        candidates, "Candidate", lambda seed, op, site, _: real(seed, op, Lie(site), "equivalent")
    )
    notes = []
    dataset = build(tmp_path, seeds=seeds, pairs=8, note=notes.append, **SWAPS)
    assert dataset.manifest.counts["label"] == {"equivalent": 2}
    assert [row["label"] for row in quarantine(tmp_path) if row["b"]] == ["divergent"] * 2
    assert any(note.startswith("BUG: execution contradicts 2 mutants") for note in notes)


def test_no_usable_seed_is_an_error_with_the_reasons(seeds, tmp_path):
    with pytest.raises(MascodError, match=r"no function .* used:\n  broken.mlir: broken.mlir:1"):
        build(tmp_path, seeds=[seeds[0] / "broken.mlir"])
