"""The strong engine: a tree search and a solver, which share a network and H-search.

Only `weights`, `numpy_network` and `quick_hint` can be imported without Numba.
"""
