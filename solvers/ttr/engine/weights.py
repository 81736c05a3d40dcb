"""The networks' layers, and the file that stores their weights.

The file is a NumPy archive. It has a `version`, an array for each layer, and the names of a layer's
inputs and outputs where they have names, as `LAYER.inputs` and `LAYER.outputs`.
"""

import io
from collections.abc import Mapping
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

import assets
from solvers.errors import BadInput
from solvers.files import write_atomically
from solvers.ttr.engine.inputs import (
    ACTION_NAMES,
    CALIBRATION_NAMES,
    CRITIC_NAMES,
    FIGURE_NAMES,
    HOLDING_NAMES,
    STATE_NAMES,
    TICKET_NAMES,
)
from solvers.ttr.engine.record_types import Matrix, Stored, dtype_of

SHIPPED_FILE = assets.ROOT / "ttr" / "network.npz"
VERSION = 1  # raise it when an input or a layer keeps its name but changes its meaning

Arrays = Mapping[str, NDArray[Any]]


class Dense(Stored):
    """A fully connected layer. Its array has a row for each input, and then a row of biases.

    Each side is given by its names, or by its size if it is hidden.
    """

    def __init__(self, inputs: tuple[str, ...] | int, outputs: tuple[str, ...] | int) -> None:
        self.inputs = inputs if isinstance(inputs, int) else len(inputs)
        self.outputs = outputs if isinstance(outputs, int) else len(outputs)
        sides = {"inputs": inputs, "outputs": outputs}
        self.names = {side: names for side, names in sides.items() if isinstance(names, tuple)}
        super().__init__(np.float32, self.inputs + 1, self.outputs)


class Weights:
    """The layers of all five networks. `kernels/network.py` shows how they are connected."""

    policy_trunk: Annotated[Matrix[float], Dense(STATE_NAMES, 96)]
    policy_context: Annotated[Matrix[float], Dense(96, 64)]  # is added to `policy_action`
    policy_linear: Annotated[Matrix[float], Dense(96, ACTION_NAMES)]  # weighs each action input
    policy_action: Annotated[Matrix[float], Dense(ACTION_NAMES, 64)]
    policy_hidden: Annotated[Matrix[float], Dense(64, 32)]
    policy_output: Annotated[Matrix[float], Dense(32, 1)]

    value_first: Annotated[Matrix[float], Dense(STATE_NAMES, 256)]
    value_second: Annotated[Matrix[float], Dense(256, 64)]
    value_output: Annotated[Matrix[float], Dense(64, FIGURE_NAMES)]

    critic_first: Annotated[Matrix[float], Dense(CRITIC_NAMES, 128)]
    critic_second: Annotated[Matrix[float], Dense(128, 64)]
    critic_output: Annotated[Matrix[float], Dense(64, FIGURE_NAMES)]  # is added to the value's

    belief_first: Annotated[Matrix[float], Dense(TICKET_NAMES, 32)]
    belief_output: Annotated[Matrix[float], Dense(32, 1)]

    holding_first: Annotated[Matrix[float], Dense(HOLDING_NAMES, 96)]
    holding_second: Annotated[Matrix[float], Dense(96, 32)]
    holding_output: Annotated[Matrix[float], Dense(32, 1)]

    calibration: Annotated[Matrix[float], Dense(CALIBRATION_NAMES, 1)]  # see `calibration.py`


LAYERS: dict[str, Dense] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Weights, include_extras=True).items()
}
WIDEST_LAYER = max(layer.outputs for layer in LAYERS.values())


def weights_of(layers: Arrays) -> Weights:
    """Return the record that the kernels read, from an array for each layer's name."""
    record = np.zeros(1, dtype_of(Weights))[0]
    for name in LAYERS:
        record[name] = layers[name]
    return cast(Weights, record)


def with_names(layers: Arrays) -> dict[str, NDArray[Any]]:
    """Return all that a file stores: the layers' arrays, the version, and the engine's names."""
    stored = {"version": np.array(VERSION), **layers}
    for name in layers:
        for side, names in LAYERS[name].names.items():
            stored[f"{name}.{side}"] = np.array(names)
    return stored


def write_weights(path: Path, layers: Arrays) -> None:
    """Save an array for each layer's name, with the version and the names of the inputs."""
    file = io.BytesIO()
    arrays: dict[str, Any] = with_names(layers)
    np.savez_compressed(file, **arrays)
    write_atomically(path, file.getvalue())


def read_arrays(path: Path) -> Arrays:
    """Return all that a file of weights stores. Only its version is checked, and not its names."""
    with np.load(path) as file:
        stored = dict(file)
    version = stored.get("version", "none")
    if str(version) != str(VERSION):
        raise BadInput(f"{path}: the weights' version is {version}, and the engine's is {VERSION}")
    return stored


def read_weights(path: Path) -> Weights:
    """Load a file of weights. Raise `BadInput`, with the first difference, if it does not fit."""
    stored = read_arrays(path)
    for name, layer in LAYERS.items():
        if difference := _first_difference(stored, name, layer):
            raise BadInput(f"{path}: {difference}")
    return weights_of(stored)


def _first_difference(stored: Arrays, name: str, layer: Dense) -> str | None:
    """Return words for how a stored layer differs from the engine's, or None if it does not."""
    if name not in stored:
        return f"the weights have no layer {name}"
    for side, names in layer.names.items():
        pairs = zip_longest(stored.get(f"{name}.{side}", ()), names, fillvalue="nothing")
        for index, (found, expected) in enumerate(pairs):
            if found != expected:
                place = f"at {index} in the {side} of {name}"
                return f"{place}, the weights have {found} and the engine has {expected}"
    if stored[name].shape != layer.shape:
        return f"{name} has the shape {stored[name].shape}, and the engine needs {layer.shape}"
    return None


@cache
def shipped_weights() -> Weights:
    return read_weights(SHIPPED_FILE)
