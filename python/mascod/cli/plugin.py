"""`mascod plugin`"""

from importlib.util import find_spec
from pathlib import Path

from mascod.schema.errors import MascodError


def plugin() -> None:
    """Print the path of the pass plugin for mlir-opt 22."""
    extension = find_spec("mascod._native")
    assert extension and extension.origin
    path = Path(extension.origin).with_name("libMascodPlugin.so")
    if not path.is_file():
        raise MascodError(f"{path}: missing; install mascod again")
    print(path)
