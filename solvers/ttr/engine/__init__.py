"""The learned player: a quick copy of the game, a planner, three small networks, and a search.

All but `simulator`, `compiled` and `search` are kernels: plain Python over records, which Numba
compiles. The same code also runs as it stands, which is quick enough for one look at a position.
"""
