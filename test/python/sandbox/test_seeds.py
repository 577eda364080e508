"""Every bundled seed is equivalent to itself and to its canonical form."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from mascod.frontends import ForeignModule
from mascod.schema.execution import CheckRequest

SEEDS = Path(__file__).parents[3] / "seeds"
NAMES = sorted(str(path.relative_to(SEEDS)) for path in SEEDS.rglob("*.mlir"))
# IREE takes half a second a program, so it confirms one seed of each dialect.
CONFIRMED = {
    Path(name).parent: name for name in random.Random(0).sample(NAMES, len(NAMES))
}.values()


def canonical(name):
    if name.startswith("torch"):
        module = ForeignModule("torch", (SEEDS / name).read_text(), name)
        module.run("canonicalize,cse")
        return module.custom()
    opt = Path(sys.executable).with_name("mascod-opt")
    return subprocess.check_output([opt, SEEDS / name, "--canonicalize", "--cse"], text=True)


@pytest.fixture(scope="module")
def checks(sandbox):
    def submit(name):
        text = (SEEDS / name).read_text()
        return [
            sandbox.submit(CheckRequest(a=text, b=text, screen=True)),
            sandbox.submit(CheckRequest(a=text, b=canonical(name), screen=name not in CONFIRMED)),
        ]

    return {name: submit(name) for name in NAMES}


@pytest.mark.parametrize("name", NAMES)
def test_seed_is_equivalent_to_itself_and_its_canonical_form(checks, name):
    itself, canonicalised = (future.result() for future in checks[name])
    assert (itself.label, canonicalised.label) == ("equivalent", "equivalent")
    assert itself.search.defined >= 0.9 * itself.search.tried >= 0.9 * 256
    if name in CONFIRMED:
        assert canonicalised.executors == ("llvm", "iree")
