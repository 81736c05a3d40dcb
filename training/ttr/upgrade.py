"""Fitting older weights to the engine's present inputs, so that training can go on from them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solvers.ttr.engine.weights import LAYERS, Arrays


def upgraded(stored: Arrays) -> dict[str, NDArray[np.float32]]:
    """Return a file's layers with their named rows and columns where the engine now has them.

    A new input gets weights of 0, so the networks compute what they did before. An input or a layer
    that the engine no longer has is dropped.
    """
    layers = {}
    for name in LAYERS.keys() & stored.keys():
        array, names = stored[name], LAYERS[name].names
        if "inputs" in names:
            rows = _by_name(array[:-1], stored[f"{name}.inputs"].tolist(), names["inputs"])
            array = np.vstack([rows, array[-1]])
        if "outputs" in names:
            array = _by_name(array.T, stored[f"{name}.outputs"].tolist(), names["outputs"]).T
        layers[name] = array
    return layers


def changed_inputs(stored: Arrays) -> tuple[list[str], list[str]]:
    """Return the inputs that a file lacks, and those that it has and the engine no longer does."""
    added, dropped = set[str](), set[str]()
    for name in LAYERS.keys() & stored.keys():
        old = set(stored[f"{name}.inputs"].tolist()) if f"{name}.inputs" in stored else set()
        new = set(LAYERS[name].names.get("inputs", ()))
        added |= new - old
        dropped |= old - new
    return sorted(added), sorted(dropped)


def _by_name(
    rows: NDArray[np.float32], old_names: Sequence[str], new_names: Sequence[str]
) -> NDArray[np.float32]:
    """Return the row for each of the new names, which is all 0 if the old names lack it."""
    by_name = dict(zip(old_names, rows, strict=True))
    return np.array([by_name.get(name, np.zeros_like(rows[0])) for name in new_names])
