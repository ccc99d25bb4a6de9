"""The network of scorekeeper/vision/network.py in PyTorch, and its weights in the form that is shipped."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from scorekeeper.vision.network import CONVOLUTIONS, PATCH
from tools.glyphs.samples import glyphs

FEATURES = 192


def new_model() -> nn.Sequential:
    """An untrained network. Its outputs are the glyphs, the four turns and the two offsets."""
    layers: list[nn.Module] = []
    inputs, side = 3, PATCH
    for window, stride, channels in CONVOLUTIONS:
        layers += [nn.Conv2d(inputs, channels, window, stride, 1, bias=False), nn.BatchNorm2d(channels), nn.ReLU(True)]
        inputs, side = channels, side // stride
    layers += [
        nn.Flatten(),
        nn.Linear(inputs * side * side, FEATURES, bias=False),
        nn.BatchNorm1d(FEATURES),
        nn.ReLU(True),
    ]
    return nn.Sequential(*layers, nn.Linear(FEATURES, len(glyphs()) + 6))


def export(model: nn.Sequential, path: Path) -> None:
    """Write each layer as a matrix and a bias in half precision, with its batch norm folded in."""
    weighted = [layer for layer in model if isinstance(layer, nn.Conv2d | nn.Linear)]
    norms = [layer for layer in model if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d)]
    arrays: dict[str, Any] = {"glyphs": np.array(glyphs())}
    for number, layer in enumerate(weighted):
        weight, bias = layer.weight, layer.bias
        if number == len(CONVOLUTIONS):
            weight = weight.reshape(FEATURES, CONVOLUTIONS[-1][2], -1)
        # PyTorch has a pixel's channels before its position, and the reader has them after.
        matrix = (weight.movedim(1, -1) if weight.dim() > 2 else weight).flatten(1).T
        if bias is None:
            norm = norms[number].state_dict()
            scale = norm["weight"] / torch.sqrt(norm["running_var"] + norms[number].eps)
            matrix, bias = matrix * scale, norm["bias"] - norm["running_mean"] * scale
        arrays[f"weight{number}"] = matrix.detach().half().numpy()
        arrays[f"bias{number}"] = bias.detach().half().numpy()
    np.savez_compressed(path, **arrays)
