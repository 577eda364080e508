"""Integer kernels."""

import torch
from torch import Tensor

from .registry import i8, i32, seed


@seed(i8(3, 4), i8(3, 4))
def requantize_residual(branch: Tensor, skip: Tensor) -> Tensor:
    """Adds two i8 tensors with different scales and zero points, and requantises with ReLU."""
    branch_part = (branch.int() - 3) * 45
    skip_part = (skip.int() + 7) * 19
    scaled = (branch_part + skip_part + 32) >> 6
    clamped = scaled.clamp(-128, 127)
    return clamped.clamp(min=0).to(torch.int8)


@seed(i8(3, 4), i8(3))
def unpack_int4_rows(packed: Tensor, scales: Tensor) -> Tensor:
    """Unpacks two 4-bit weights (offset by 8) from each byte and scales each row."""
    wide = packed.int()
    low = wide & 15
    high = (wide >> 4) & 15
    weights = torch.stack([low, high], 2).flatten(1) - 8
    return weights * scales.int()[:, None]


@seed(i8(4), i8(5))
def relative_position_buckets(queries: Tensor, keys: Tensor) -> Tensor:
    """Buckets the offset of each key from each query: exact when near, in steps of 7 when far."""
    offset = keys.int()[None, :] - queries.int()[:, None]
    distance = offset.abs()
    coarse = torch.div(distance - 4, 7, rounding_mode="trunc") + 4
    bucket = torch.where(distance < 4, distance, coarse.clamp(max=15))
    return bucket + (offset > 0).int() * 16


@seed(i32(2, 6))
def hashed_bigrams(tokens: Tensor) -> tuple[Tensor, Tensor]:
    """Hashes each pair of neighbouring tokens into 177 buckets and into 13."""
    ids = tokens & 1023
    mixed = (ids[:, :-1] * 1024 + ids[:, 1:]) * 31
    folded = mixed ^ (mixed >> 9)
    return folded.remainder(177), (tokens[:, 1:] - ids[:, :-1]).remainder(13)


@seed(i32(6, 3), i32(6))
def confusion_matrix(scores: Tensor, labels: Tensor) -> Tensor:
    """Counts predicted against true classes, with the labels wrapped to three classes."""
    classes = torch.arange(3)
    predicted = scores.argmax(1)[:, None] == classes
    actual = labels.remainder(3)[:, None] == classes
    both = actual[:, :, None] & predicted[:, None, :]
    return both.sum(0)


@seed(i8(2))
def clock_difference(times: Tensor) -> tuple[Tensor, Tensor]:
    """The gap between two signed minute counts on a 60-minute dial, and the whole hours between."""
    wide = times.int()
    gap = wide[1:] - wide[:1]
    forward = gap.remainder(60)
    shortest = torch.minimum(forward, 60 - forward)
    hours = torch.div(gap.abs(), 60, rounding_mode="floor")
    return shortest, hours
