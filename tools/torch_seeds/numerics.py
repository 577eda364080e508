"""Losses, fake quantisation and other floating-point kernels."""

import torch
import torch.nn.functional as F
from torch import Tensor

from .registry import f32, i32, i64, seed


@seed(f32(4, 5), i64(4))
def smoothed_cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    """Cross-entropy with label smoothing, with the labels clamped to the classes."""
    log_probs = logits.log_softmax(-1)
    classes = labels.clamp(0, 4)
    picked = log_probs.gather(1, classes[:, None]).squeeze(1)
    losses = picked * -0.875 - log_probs.mean(1) * 0.125
    return losses.mean()


@seed(f32(3, 4), i32(3, 4))
def focal_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """The binary focal loss of each row, with gamma 2. Labels above zero are positive."""
    signed = torch.where(labels > 0, logits, -logits)
    miss = (-signed).sigmoid()
    entropy = (-signed).relu() + (-signed.abs()).exp().log1p()
    return (miss * miss * entropy).sum(1)


@seed(f32(3, 5), f32(3, 5))
def distillation_loss(student: Tensor, teacher: Tensor) -> Tensor:
    """The Kullback-Leibler divergence from a teacher to a student at temperature 2."""
    student_log = (student / 2.0).log_softmax(-1)
    teacher_log = (teacher * 0.5).log_softmax(-1)
    terms = teacher_log.exp() * (teacher_log - student_log)
    return terms.sum(-1) * 4.0


@seed(f32(4, 3), f32(4, 3), f32(4, 3))
def triplet_margin_loss(anchor: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
    """The triplet loss, with a squared distance to the positive and an L1 one to the negative."""
    near = (anchor - positive).square().sum(1)
    far = (anchor - negative).abs().sum(1)
    return (near - far + 1.0).clamp(min=0.0)


@seed(f32(4, 3), f32(4, 3))
def contrastive_loss(images: Tensor, texts: Tensor) -> Tensor:
    """The symmetric contrastive loss of four matching pairs of embeddings."""
    image_norms = images.square().sum(1, keepdim=True).sqrt().clamp(min=1e-3)
    text_norms = texts.square().sum(1, keepdim=True).sqrt().clamp(min=1e-3)
    logits = (images / image_norms) @ (texts / text_norms).T * 4.0
    both_ways = logits.log_softmax(0) + logits.log_softmax(1)
    position = torch.arange(4)
    matches = position[:, None] == position[None, :]
    return torch.where(matches, both_ways, 0.0).sum() / -8.0


@seed(f32(3, 4), f32(2, 4))
def box_overlap(first: Tensor, second: Tensor) -> Tensor:
    """Intersection over union of every pair of boxes, each a corner (in quarters) and a size."""
    first_size = first[:, None, 2:].abs()
    second_size = second[None, :, 2:].abs()
    first_start = first[:, None, :2] * 0.25
    second_start = second[None, :, :2] * 0.25
    start = torch.maximum(first_start, second_start)
    end = torch.minimum(first_start + first_size, second_start + second_size)
    sides = (end - start).relu()
    shared = sides[..., 0] * sides[..., 1]
    first_area = first_size[..., 0] * first_size[..., 1]
    second_area = second_size[..., 0] * second_size[..., 1]
    return shared / (first_area + second_area - shared + 1e-6)


@seed(f32(4, 5))
def fake_quantize_affine(x: Tensor) -> Tensor:
    """Rounds to a four-bit grid that spans each row's range, and maps back."""
    low = x.amin(1, keepdim=True).clamp(max=0.0)
    high = x.amax(1, keepdim=True).clamp(min=0.0)
    scale = ((high - low) / 15.0).clamp(min=1e-3)
    zero_point = (-low / scale).round()
    codes = ((x / scale).round() + zero_point).clamp(0.0, 15.0)
    return (codes - zero_point) * scale


@seed(f32(3, 4), f32(5, 4))
def ternary_linear(x: Tensor, weight: Tensor) -> Tensor:
    """A linear layer whose weights are rounded to -1, 0 or 1 times their mean magnitude."""
    scale = weight.abs().mean() + 1e-5
    ternary = (weight / scale).round().clamp(-1.0, 1.0)
    return F.linear(x, ternary) * scale


@seed(f32(3, 5))
def newton_schulz(gradient: Tensor) -> Tensor:
    """Three Newton-Schulz steps that bring a matrix closer to having orthonormal rows."""
    x = gradient / (gradient.square().sum().sqrt() + 1e-3)
    for _ in range(3):
        gram = x @ x.T
        x = x * 1.5 - gram @ x * 0.5
    return x


@seed(f32(4, 4))
def sinkhorn_transport(cost: Tensor) -> Tensor:
    """Three Sinkhorn steps towards a doubly stochastic transport plan."""
    plan = (cost.clamp(-8.0, 8.0) * -0.5).exp()
    for _ in range(3):
        rows = plan / plan.sum(1, keepdim=True)
        plan = rows / rows.sum(0, keepdim=True)
    return plan
