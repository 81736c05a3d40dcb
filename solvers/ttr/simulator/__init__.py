"""Whole games in Numba, with a quick policy at every seat. Only `engine` is for use outside."""
