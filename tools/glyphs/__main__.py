"""Train the network, and write its weights into the package."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch

from scorekeeper.vision.network import WEIGHTS
from tools.glyphs.model import export, new_model
from tools.glyphs.training import train

parser = argparse.ArgumentParser(prog="python -m tools.glyphs", description=__doc__)
parser.add_argument("--rounds", type=int, default=200, help="how long to train")
parser.add_argument("--rate", type=float, default=0.004, help="the highest learning rate")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--checkpoint", type=Path, help="a file to start from if it is there, and to save the model in")
parser.add_argument("--output", type=Path, default=WEIGHTS)
arguments = parser.parse_args()

cv2.setNumThreads(1)
torch.manual_seed(arguments.seed)
model = new_model()
if arguments.checkpoint and arguments.checkpoint.exists():
    model.load_state_dict(torch.load(arguments.checkpoint))
for number, right in enumerate(
    train(model, np.random.default_rng(arguments.seed), arguments.rounds, arguments.rate), 1
):
    print(f"round {number}: {right:.1%} of new squares right", flush=True)
    export(model, arguments.output)
    if arguments.checkpoint:
        torch.save(model.state_dict(), arguments.checkpoint)
