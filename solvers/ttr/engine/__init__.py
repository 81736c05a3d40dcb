"""The learned player: a fast copy of the game, a route planner, five small networks and a search.

`search` ranks the moves of a position. It uses a `simulator`, which turns views and moves into the
`records` that the functions in `kernels/` work on.
"""
