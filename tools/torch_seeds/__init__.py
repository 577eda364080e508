"""The PyTorch programs behind seeds/torch. Importing the package fills `SEEDS`."""

from . import attention, integers, layers, numerics
from .registry import SEEDS, Seed

__all__ = ["SEEDS", "Seed", "attention", "integers", "layers", "numerics"]
