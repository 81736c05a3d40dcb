"""The strong engine. Only `weights` and the `plain` modules can be imported without Numba."""
