"""The strong engine's kernels. Importing any module but a `plain` one imports Numba."""

import assets

WEIGHTS_FILE = assets.ROOT / "hex" / "network.npz"
