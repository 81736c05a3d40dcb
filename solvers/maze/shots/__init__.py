"""The maze with aimed shots: solving it, its built-in levels, and making new ones.

An aimed shot clears one hedge to the north, east, south or west of the explorer. It takes no step,
and the cleared cell costs 1 to enter.
"""
