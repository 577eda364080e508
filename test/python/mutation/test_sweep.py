"""A sample of the sweep that tools/sweep_operators.py makes in full."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from mascod import operators
from mascod.schema.mutation import LEVELS

TOP = Path(__file__).parents[3]


def sweep(*arguments):
    tool = TOP / "tools" / "sweep_operators.py"
    done = subprocess.run([sys.executable, tool, *arguments], capture_output=True, text=True)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


@pytest.fixture(scope="module")
def result():
    return sweep("--sample", "1", "--execute", "llvm")[1]


def test_each_operator_fires_and_does_what_it_claims(result):
    assert result["problems"] == []
    labels = result["preserving_labels"]
    decided = sum(count for label, count in labels.items() if label.startswith("equivalent"))
    assert decided >= 0.9 * sum(labels.values()) > 0


def test_the_catalogue_covers_every_level(result):
    assert sum(result["operators"].values()) >= 80
    assert all(result["operators"][level] >= 8 for level in LEVELS)
    twins = [result["twin_operators"][level] for level in ("parameter", "operator", "structural")]
    assert sum(twins) >= 30


def test_the_catalogue_covers_every_dialect_and_hard_edits():
    dialects = "arith math func cf scf affine tensor linalg memref vector tosa torch"
    assert set(dialects.split()) <= {name for op in operators() for name in op.dialects}
    assert {"needle", "interacting"} <= {tag for op in operators() for tag in op.tags}


def test_there_are_enough_seeds():
    assert len(list(TOP.glob("seeds/*/*.mlir"))) >= 160
    assert len(list(TOP.glob("seeds/torch/*.mlir"))) >= 40


def test_a_problem_fails_the_sweep(tmp_path):
    (tmp_path / "bare.mlir").write_text("func.func @f() { return }")
    status, result = sweep(tmp_path, "--operator", "arith.swap-operands")
    assert (status, result["problems"]) == (1, ["arith.swap-operands: no site"])
