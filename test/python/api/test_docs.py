import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def test_the_examples_run_as_a_plain_script_and_print_what_they_say(dataset_dir, tmp_path):
    """A small dataset stands in for v1, since a folder of that name comes first."""
    (tmp_path / "v1").symlink_to(dataset_dir)
    script = "\n".join(BLOCK.findall((DOCS / "python.md").read_text()))
    (tmp_path / "script.py").write_text(script)
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    promised = re.findall(r"print\(.*\)  # (.*)", script)
    assert promised and set(promised) <= set(done.stdout.splitlines())
