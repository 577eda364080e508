"""Attention, position encodings and transformer blocks."""

import torch
import torch.nn.functional as F
from torch import Tensor

from .registry import f32, i64, seed


@seed(f32(4, 6), f32(5, 6), f32(5, 3))
def scaled_dot_product_attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Single-head attention of four queries over five keys."""
    scores = query @ key.T
    scaled = scores / 6**0.5
    weights = scaled.softmax(-1)
    return weights @ value


@seed(f32(4, 6), f32(6, 4), f32(6, 4), f32(6, 4))
def causal_self_attention(x: Tensor, wq: Tensor, wk: Tensor, wv: Tensor) -> Tensor:
    """Self-attention in which a token sees only itself and earlier tokens."""
    query = x @ wq
    key = x @ wk
    value = x @ wv
    scores = query @ key.T * 0.5
    position = torch.arange(4)
    future = position[None, :] > position[:, None]
    masked = scores.masked_fill(future, float("-inf"))
    weights = masked.softmax(-1)
    return weights @ value


@seed(f32(4, 3, 2), f32(2, 5, 2), f32(2, 5, 3))
def grouped_query_attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Four query heads that share two key and value heads, with scores capped by tanh."""
    keys = key[:, None].expand(2, 2, 5, 2).reshape(4, 5, 2)
    values = value[:, None].expand(2, 2, 5, 3).reshape(4, 5, 3)
    scores = torch.bmm(query, keys.transpose(1, 2))
    capped = torch.tanh(scores / 8.0) * 8.0
    weights = capped.softmax(-1)
    return torch.bmm(weights, values)


@seed(f32(6, 4), f32(6, 4), f32(6, 3))
def sliding_window_alibi(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Attention over a symmetric window of five tokens, with a linear penalty on distance."""
    position = torch.arange(6)
    distance = (position[:, None] - position[None, :]).abs()
    scores = query @ key.T
    biased = scores - distance * 0.25
    masked = torch.where(distance <= 2, biased, float("-inf"))
    weights = masked.softmax(-1)
    return weights @ value


@seed(f32(5, 4), f32(5, 4), f32(5, 3))
def linear_attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Kernelised attention with the feature map relu(x) + 1."""
    query_features = query.relu() + 1.0
    key_features = key.relu() + 1.0
    memory = key_features.T @ value
    mass = key_features.sum(0, keepdim=True)
    normaliser = (query_features * mass).sum(1, keepdim=True)
    return query_features @ memory / normaliser


@seed(f32(4, 6))
def rotary_embedding(x: Tensor) -> Tensor:
    """Rotates pairs of features by angles that grow with the token's position."""
    frequency = torch.tensor([1.0, 0.25, 0.0625])
    angle = torch.arange(4.0)[:, None] * frequency
    cosine = angle.cos()
    sine = angle.sin()
    first = x[:, :3]
    second = x[:, 3:]
    real = first * cosine - second * sine
    imaginary = second * cosine + first * sine
    return torch.cat([real, imaginary], 1)


@seed(i64(5), f32(7, 4), f32(8, 4))
def token_embedding(ids: Tensor, table: Tensor, positions: Tensor) -> Tensor:
    """Scaled token embeddings plus position embeddings, with padding tokens (id 0) zeroed."""
    wrapped = ids.remainder(7)
    tokens = F.embedding(wrapped, table)
    summed = tokens * 2.0 + positions[:5]
    kept = (wrapped != 0)[:, None]
    return torch.where(kept, summed, 0.0)


@seed(f32(3, 4), f32(4, 4), f32(4, 4), f32(4, 4), f32(4, 4), f32(4, 8), f32(8, 4))
def encoder_layer(
    x: Tensor, wq: Tensor, wk: Tensor, wv: Tensor, wo: Tensor, w_up: Tensor, w_down: Tensor
) -> Tensor:
    """A post-norm transformer encoder layer with two heads."""
    query = (x @ wq).view(3, 2, 2).transpose(0, 1)
    key = (x @ wk).view(3, 2, 2).permute(1, 2, 0)
    value = (x @ wv).view(3, 2, 2).transpose(0, 1)
    scores = torch.bmm(query, key) * 0.5**0.5
    weights = scores.softmax(-1)
    context = torch.bmm(weights, value).transpose(0, 1).reshape(3, 4)
    attended = F.layer_norm(x + context @ wo, (4,))
    hidden = (attended @ w_up).relu()
    return F.layer_norm(attended + hidden @ w_down, (4,))


@seed(f32(1, 4), f32(3, 4), f32(3, 4), f32(3, 4, 4), f32(4, 6), f32(4, 6), f32(6, 4))
def decoder_step(
    x: Tensor,
    keys: Tensor,
    values: Tensor,
    w_qkv: Tensor,
    w_gate: Tensor,
    w_up: Tensor,
    w_down: Tensor,
) -> tuple[Tensor, Tensor, Tensor]:
    """One decoding step of a Llama-style layer: extends the cache, attends and applies SwiGLU."""
    normed = x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-5)
    query = normed @ w_qkv[0]
    new_keys = torch.cat([keys, normed @ w_qkv[1]])
    new_values = torch.cat([values, normed @ w_qkv[2]])
    weights = (query @ new_keys.T * 0.5).softmax(-1)
    residual = x + weights @ new_values
    energy = (residual * residual).mean(-1, keepdim=True)
    renormed = residual / (energy + 1e-5).sqrt()
    hidden = F.silu(renormed @ w_gate) * (renormed @ w_up)
    return residual + hidden @ w_down, new_keys, new_values


@seed(f32(4, 3), f32(3, 2), f32(2, 3, 5))
def mixture_of_experts(x: Tensor, w_router: Tensor, experts: Tensor) -> Tensor:
    """Routes each token to the likelier of two linear experts, weighted by its probability."""
    gates = (x @ w_router).softmax(-1)
    first_gate = gates[:, :1]
    second_gate = gates[:, 1:]
    first = x @ experts[0] * first_gate
    second = x @ experts[1] * second_gate
    return torch.where(first_gate >= second_gate, first, second)


@seed(i64(4), f32(7, 4), f32(2, 4, 4, 4), f32(2, 2, 4, 4))
def tiny_language_model(ids: Tensor, table: Tensor, w_attention: Tensor, w_mlp: Tensor) -> Tensor:
    """A two-layer causal language model with tied embeddings: log-probabilities of next tokens."""
    x = F.embedding(ids.remainder(7), table)
    position = torch.arange(4)
    visible = position[None, :] <= position[:, None]
    for layer in range(2):
        attention = w_attention[layer]
        mlp = w_mlp[layer]
        normed = F.layer_norm(x, (4,))
        query = (normed @ attention[0]).view(4, 2, 2).transpose(0, 1)
        key = (normed @ attention[1]).view(4, 2, 2).permute(1, 2, 0)
        value = (normed @ attention[2]).view(4, 2, 2).transpose(0, 1)
        scores = torch.where(visible, torch.bmm(query, key) * 0.125, float("-inf"))
        weights = scores.softmax(-1)
        context = torch.bmm(weights, value).transpose(0, 1).reshape(4, 4)
        residual = x + context @ attention[3]
        hidden = (F.layer_norm(residual, (4,)) @ mlp[0]).relu()
        x = residual + hidden @ mlp[1]
    logits = F.layer_norm(x, (4,)) @ table.T
    return logits.log_softmax(-1)
