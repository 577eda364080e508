import json
from importlib import metadata

from mascod.root import doctor

BREAKER = """\
import sys

class Breaker:
    def find_spec(self, name, path, target=None):
        if name in ("mascod._native", "llguidance", "inspect_ai", "distributed", "jinja2"):
            raise ImportError(f"no libfor{name}.so")

sys.meta_path.insert(0, Breaker())
"""


def test_with_parts_that_cannot_load(command, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(BREAKER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    done = command("doctor", "--json")
    found = {row["part"]: row for row in json.loads(done.stdout)["parts"]}
    assert done.returncode == 1
    assert "no libformascod._native.so" in found["extension"]["detail"]
    assert found["extra local"]["status"] == found["extension"]["status"] == "broken"
    assert "'.[local]'" in found["extra local"]["remedy"]
    assert [found[part]["status"] for part in ("pinned tools", "mascod-opt", "seeds")] == ["ok"] * 3
    done = command("operators")
    assert done.returncode == 2 and "`mascod doctor`" in done.stderr


def test_with_a_working_core_another_iree_and_no_extras(monkeypatch, tmp_path):
    # The libraries of evaluation take longest to load.
    (tmp_path / "jinja2.py").write_text("import os; os.kill(os.getpid(), 9)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    def version(package):
        if package in ("torch", "inspect-ai", "distributed"):
            raise metadata.PackageNotFoundError
        return "1.0" if package == "iree-base-runtime" else real(package)

    real = metadata.version
    monkeypatch.setattr(metadata, "version", version)
    found = {each.part: each for each in doctor.examine()}
    assert found["extension"].detail.startswith("MLIR 22")
    assert (found["executors"].status, found["evaluation"].detail) == (
        "ok",
        "it ended with status -9",
    )
    assert (
        found["pinned tools"].remedy
        == f"pip install iree-base-runtime=={real('iree-base-runtime')}"
    )
    assert (found["extra dask"].status, found["extra dask"].remedy) == (
        "absent",
        "pip install '.[dask]'",
    )
