"""The network's shape, and its weights as training stores them.

The network is residual. A first layer is followed by blocks of two layers, and each layer mixes a
cell's channels with those of its six neighbours, so one network serves every size of board. Every
fourth block has global pooling: each channel's mean and maximum over the board shift its biases.
"""

import io
import os
from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import assets
from solvers.errors import BadInput
from solvers.files import write_atomically

Floats = NDArray[np.float32]

VERSION = 3
# This environment variable may name another file of weights, such as a training run's.
FILE_VARIABLE = "FRONTIER_HEX_NETWORK"
CHANNEL_COUNTS = 32, 64  # the numbers of channels that the kernel can run
# A layer's taps, as steps in row and column: the six neighbours in turn, and then the cell itself.
TAP_STEPS = (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0), (0, 0)
BLOCKS_PER_POOLING = 4
# The kernel's 16-bit fixed point holds no more than these, so training keeps within them too.
MAX_ACTIVATION = 15.875
MAX_WEIGHT = 1.99
MAX_VALUE = 0.999  # so that only a proof gives a chance of 0 or 1
POLICY_TEMPERATURE = 1.15  # in play, logits are divided by this before they become priors


class Plane(IntEnum):
    """The network's input planes, each of which has one number for every cell.

    The board is mirrored if need be, so that the player to move, "I", joins top to bottom. Weights
    store these names in this order, so any change here needs newly trained weights.
    """

    ONES = 0  # 1 on every cell, which shows the network where the board ends
    MY_STONE = 1
    THEIR_STONE = 2
    EMPTY = 3
    # These six are the share of the playouts in which a stone here would be joined to those edges.
    JOINS_TOP = 4
    JOINS_BOTTOM = 5
    JOINS_LEFT = 6
    JOINS_RIGHT = 7
    JOINS_MY_EDGES = 8
    JOINS_THEIR_EDGES = 9
    # An empty cell is pivotal in a playout if whoever owns it wins.
    PIVOTAL_RELATIVE = 10  # how often it is pivotal, as a share of the most pivotal cell's count
    PIVOTAL_SQRT = 11  # the square root of the share of the playouts in which it is pivotal
    MY_BRIDGE = 12  # 1 on the two empty cells of each of my bridges
    THEIR_BRIDGE = 13
    # These two are the same on every cell.
    WIN_LOG_ODDS = 14  # half the logarithm of my odds of winning a playout
    EMPTY_SHARE = 15  # the share of the cells that are empty


PLANE_NAMES = tuple(plane.name.lower() for plane in Plane)
PLANE_COUNT = len(Plane)


@cache
def stored_weights() -> Mapping[str, Floats]:
    """Return the weights that the engine plays with."""
    return read_weights(Path(os.environ.get(FILE_VARIABLE) or assets.ROOT / "hex" / "network.npz"))


def read_weights(path: Path) -> dict[str, Floats]:
    """Return a file's weights by name. `layers` is indexed by layer, tap, input and output.

    Raises `BadInput` if the file is of another version, or was trained on other input planes.
    """
    with np.load(path, allow_pickle=False) as file:
        arrays = dict(file)
    if arrays.pop("version", None) != VERSION:
        raise BadInput(f"{path} does not hold version {VERSION} of the Hex network")
    _check_planes(path, [str(name) for name in arrays.pop("planes", ())])
    return {name: array.astype(np.float32) for name, array in arrays.items()}


def _check_planes(path: Path, stored: list[str]) -> None:
    """Raise `BadInput` at the first of a file's input planes that differs from the engine's."""
    for index, (found, wanted) in enumerate(zip_longest(stored, PLANE_NAMES, fillvalue="missing")):
        if found != wanted:
            raise BadInput(
                f"{path} was trained on other inputs: "
                f"plane {index} is {found} in the file, and {wanted} in the engine"
            )


def write_weights(path: Path, weights: Mapping[str, Floats]) -> None:
    """Write weights as 16-bit floats, with the version and the names of the input planes."""
    arrays: dict[str, Any] = {name: array.astype(np.float16) for name, array in weights.items()}
    file = io.BytesIO()
    np.savez(file, version=VERSION, planes=np.array(PLANE_NAMES), **arrays)
    write_atomically(path, file.getvalue())
