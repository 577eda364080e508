"""Normalisation, feed-forward, convolutional and recurrent layers."""

import torch
import torch.nn.functional as F
from torch import Tensor

from .registry import f32, seed


@seed(f32(3, 6), f32(3, 6), f32(6), f32(6))
def residual_layer_norm(x: Tensor, skip: Tensor, gamma: Tensor, beta: Tensor) -> Tensor:
    """Adds a skip connection and applies layer normalisation."""
    summed = x + skip
    return F.layer_norm(summed, (6,), gamma, beta)


@seed(f32(4, 4), f32(4))
def rms_norm(x: Tensor, gain: Tensor) -> Tensor:
    """Root-mean-square normalisation with a gain stored as an offset from one."""
    energy = x.pow(2).mean(-1, keepdim=True)
    scale = torch.rsqrt(energy + 1e-6)
    return x * scale * (gain + 1.0)


@seed(f32(1, 4, 2, 3), f32(4), f32(4))
def group_norm_silu(x: Tensor, gamma: Tensor, beta: Tensor) -> Tensor:
    """Group normalisation in two groups, followed by SiLU."""
    normed = F.group_norm(x, 2, gamma, beta)
    return F.silu(normed)


@seed(f32(6, 3), f32(3), f32(3))
def batch_norm_update(
    x: Tensor, running_mean: Tensor, running_variance: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """Batch normalisation in training: the normalised batch and the new running statistics."""
    mean = x.mean(0)
    centred = x - mean
    variance = (centred * centred).mean(0)
    normed = centred / (variance + 1e-5).sqrt()
    new_mean = running_mean * 0.875 + mean * 0.125
    new_variance = torch.add(running_variance * 0.875, variance, alpha=0.15)
    return normed, new_mean, new_variance


@seed(f32(3, 4), f32(8, 4), f32(8), f32(4, 8), f32(4))
def gelu_mlp(x: Tensor, w_up: Tensor, b_up: Tensor, w_down: Tensor, b_down: Tensor) -> Tensor:
    """A two-layer perceptron with GELU and a skip connection."""
    hidden = F.linear(x, w_up, b_up)
    active = F.gelu(hidden)
    output = F.linear(active, w_down, b_down)
    return x + output


@seed(f32(3, 4), f32(8, 4), f32(5, 4))
def swiglu_mlp(x: Tensor, w_in: Tensor, w_down: Tensor) -> Tensor:
    """A SwiGLU feed-forward layer whose gate and value come from one fused projection."""
    fused = F.linear(x, w_in)
    gate = fused[:, :4]
    value = fused[:, 4:]
    hidden = F.silu(gate) * value
    return F.linear(hidden, w_down)


@seed(f32(3, 6), f32(6, 6), f32(2, 6), f32(6, 2))
def low_rank_adapter(x: Tensor, weight: Tensor, down: Tensor, up: Tensor) -> tuple[Tensor, Tensor]:
    """A linear layer with a low-rank update, and the merged weight."""
    base = F.linear(x, weight)
    update = F.linear(F.linear(x, down), up)
    merged = torch.add(weight, up @ down, alpha=2)
    return base + update * 2, merged


@seed(f32(4, 6), f32(4, 4), f32(6, 6))
def mixer_block(x: Tensor, w_tokens: Tensor, w_channels: Tensor) -> Tensor:
    """An MLP-Mixer block: mixes across tokens, then across channels, with skip connections."""
    across = F.leaky_relu(x.T @ w_tokens, 0.125)
    mixed = x + across.T
    within = (mixed @ w_channels).relu().square()
    return mixed + within


@seed(f32(1, 2, 4, 5), f32(2, 2, 3, 3), f32(2, 2, 3, 3), f32(2))
def residual_conv_block(x: Tensor, first: Tensor, second: Tensor, bias: Tensor) -> Tensor:
    """A ResNet basic block: two padded 3x3 convolutions around a skip connection."""
    hidden = F.conv2d(x, first, bias, padding=1).relu()
    branch = F.conv2d(hidden, second, padding=1)
    return (branch + x).relu()


@seed(f32(1, 2, 5, 5), f32(4, 2, 1, 1), f32(4, 1, 3, 3), f32(3, 4, 1, 1))
def inverted_bottleneck(x: Tensor, expand: Tensor, depthwise: Tensor, project: Tensor) -> Tensor:
    """A MobileNetV2 block with stride 2: expand, depthwise convolution and project."""
    wide = F.relu6(F.conv2d(x, expand))
    filtered = F.relu6(F.conv2d(wide, depthwise, stride=2, padding=1, groups=4))
    return F.conv2d(filtered, project)


@seed(f32(2, 4, 3, 3), f32(2, 4), f32(4, 2))
def squeeze_excite(x: Tensor, squeeze: Tensor, excite: Tensor) -> Tensor:
    """Rescales each channel by a gate computed from the channel means."""
    pooled = x.mean((2, 3))
    hidden = F.linear(pooled, squeeze).relu()
    gate = F.hardsigmoid(F.linear(hidden, excite))
    return x * gate[:, :, None, None]


@seed(f32(1, 1, 6, 6), f32(2, 1, 3, 3), f32(2), f32(3, 8))
def small_convnet(image: Tensor, filters: Tensor, bias: Tensor, classifier: Tensor) -> Tensor:
    """Convolution, ReLU, max pooling and a linear classifier."""
    features = F.conv2d(image, filters, bias).relu()
    pooled = F.max_pool2d(features, 2)
    return F.linear(pooled.flatten(1), classifier)


@seed(f32(1, 2, 4, 6))
def pooling_pyramid(x: Tensor) -> Tensor:
    """Average and maximum pooling at two scales, joined into one feature row per channel."""
    fine = F.avg_pool2d(x, 2)
    coarse = F.max_pool2d(x, (4, 3))
    contrast = coarse - fine.mean((2, 3), keepdim=True)
    return torch.cat([fine.flatten(2), contrast.flatten(2)], 2)


@seed(f32(1, 2, 6), f32(4, 2, 2))
def gated_dilated_conv(x: Tensor, filters: Tensor) -> Tensor:
    """A WaveNet layer: a causal dilated convolution with a tanh and sigmoid gate."""
    padded = F.pad(x, (2, 0))
    both = F.conv1d(padded, filters, dilation=2)
    gated = both[:, :2].tanh() * both[:, 2:].sigmoid()
    return x + gated


@seed(f32(1, 2, 3, 2), f32(4, 2, 1, 1))
def pixel_shuffle_upscale(x: Tensor, filters: Tensor) -> Tensor:
    """Doubles the resolution by a 1x1 convolution whose channels become 2x2 blocks."""
    channels = F.conv2d(x, filters)
    blocks = channels.view(2, 2, 3, 2).permute(2, 0, 3, 1)
    return blocks.reshape(6, 4).clamp(-8.0, 8.0)


@seed(f32(1, 1, 5, 5))
def unsharp_mask(image: Tensor) -> Tensor:
    """Sharpens an image where it differs enough from its binomial blur."""
    taps = torch.tensor([[[[1.0, 2.0, 1.0], [2.0, 4.0, 2.0], [1.0, 2.0, 1.0]]]])
    blurred = F.conv2d(image, taps, padding=1) / 16.0
    detail = image - blurred
    return torch.where(detail.abs() > 0.5, image + detail * 1.5, image)


@seed(f32(2, 3), f32(2, 2), f32(2, 2), f32(8, 3), f32(8, 2), f32(8))
def lstm_cell(
    x: Tensor, hidden: Tensor, cell: Tensor, w_input: Tensor, w_hidden: Tensor, bias: Tensor
) -> tuple[Tensor, Tensor]:
    """One step of an LSTM."""
    gates = F.linear(x, w_input, bias) + F.linear(hidden, w_hidden)
    admit = gates[:, 0:2].sigmoid()
    forget = gates[:, 2:4].sigmoid()
    candidate = gates[:, 4:6].tanh()
    emit = gates[:, 6:8].sigmoid()
    new_cell = forget * cell + admit * candidate
    new_hidden = emit * new_cell.tanh()
    return new_hidden, new_cell


@seed(f32(4, 3), f32(1, 2), f32(6, 3), f32(6, 2))
def gru_sequence(inputs: Tensor, state: Tensor, w_input: Tensor, w_hidden: Tensor) -> Tensor:
    """A GRU unrolled over four steps."""
    projected = F.linear(inputs, w_input)
    for step in range(4):
        fresh = projected[step : step + 1]
        carried = F.linear(state, w_hidden)
        reset = (fresh[:, 0:2] + carried[:, 0:2]).sigmoid()
        update = (fresh[:, 2:4] + carried[:, 2:4]).sigmoid()
        candidate = (fresh[:, 4:6] + reset * carried[:, 4:6]).tanh()
        state = (1.0 - update) * candidate + update * state
    return state


@seed(f32(5, 5), f32(5, 3), f32(3, 4))
def graph_convolution(edges: Tensor, features: Tensor, weight: Tensor) -> Tensor:
    """A graph convolution over the symmetrised, degree-normalised graph of positive edges."""
    directed = (edges > 0).float()
    adjacency = torch.maximum(directed, directed.T)
    scale = (adjacency.sum(1, keepdim=True) + 1.0).rsqrt()
    messages = features @ weight * scale
    return ((adjacency @ messages + messages) * scale).relu()


@seed(f32(5, 3), f32(5, 3), f32(5, 2), f32(5, 2))
def selective_scan(x: Tensor, steps: Tensor, b: Tensor, c: Tensor) -> Tensor:
    """A Mamba-style state-space scan over five steps, with input-dependent decay."""
    rates = torch.tensor([-1.0, -0.25])
    delta = steps.sigmoid()
    decay = (delta[:, :, None] * rates).exp()
    drive = (delta * x)[:, :, None] * b[:, None, :]
    state = drive[0]
    outputs = [(state * c[0]).sum(1)]
    for step in range(1, 5):
        state = decay[step] * state + drive[step]
        outputs.append((state * c[step]).sum(1))
    return torch.stack(outputs) + x
