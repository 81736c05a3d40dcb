"""The strong engine's kernels. Importing any of them imports Numba."""
