"""The network's shape, and its weights as training stores them.

The network is residual. A first layer is followed by blocks of two layers, and each layer mixes a
cell's channels with those of its six neighbours, so one network serves every size of board. Every
fourth block has global pooling: each channel's mean and maximum over the board shift its biases.
"""

import io
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import assets
from solvers.errors import BadInput
from solvers.files import write_atomically

Floats = NDArray[np.float32]

VERSION = 2
FILE_VARIABLE = "FRONTIER_HEX_NETWORK"  # names other weights, such as a training run's
WIDTHS = 32, 64  # the numbers of channels that the kernel can run
# A layer's taps, as steps in row and column: the six neighbours in turn, and then the cell itself.
TAP_STEPS = (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0), (0, 0)
BLOCKS_PER_POOLING = 4
# The kernel's 16-bit fixed point holds no more than these, so training keeps within them too.
MAX_ACTIVATION, MAX_WEIGHT = 15.875, 1.99
MAX_VALUE = 0.999  # so that only a proof gives a chance of 0 or 1
POLICY_TEMPERATURE = 1.15  # in play, logits are divided by this before they become priors


@cache
def stored_weights() -> Mapping[str, Floats]:
    """Return the weights that the engine plays with."""
    return read_weights(Path(os.environ.get(FILE_VARIABLE) or assets.ROOT / "hex" / "network.npz"))


def read_weights(path: Path) -> dict[str, Floats]:
    """Return a file's arrays by name. `layers` is indexed by layer, tap, input and output."""
    with np.load(path, allow_pickle=False) as arrays:
        if arrays.get("version") != VERSION:
            raise BadInput(f"{path} does not hold version {VERSION} of the Hex network")
        return {name: arrays[name].astype(np.float32) for name in arrays if name != "version"}


def write_weights(path: Path, weights: Mapping[str, Floats]) -> None:
    arrays: dict[str, Any] = {name: array.astype(np.float16) for name, array in weights.items()}
    np.savez(file := io.BytesIO(), version=VERSION, **arrays)
    write_atomically(path, file.getvalue())
