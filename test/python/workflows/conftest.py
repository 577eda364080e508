import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def shell():
    """Runs a command line as a user would, with mascod and MLIR's own tools on the PATH."""
    prefix = subprocess.check_output([ROOT / "tools" / "find_mlir.sh"], text=True).strip()
    path = os.pathsep.join([str(Path(sys.executable).parent), f"{prefix}/bin", os.environ["PATH"]])

    def run(line, cwd=ROOT):
        options = {"cwd": cwd, "env": os.environ | {"PATH": path}}
        return subprocess.run(["bash", "-c", line], capture_output=True, text=True, **options)

    return run


@pytest.fixture
def script(tmp_path):
    """Makes a tool with a fault that no real one has on demand. `$opt` is the real one."""

    def make(body):
        path = tmp_path / "my opt"
        path.write_text(
            f"#!/bin/bash\nopt='{Path(sys.executable).with_name('mascod-opt')}'\n{body}\n"
        )
        path.chmod(0o755)
        return path

    return make
