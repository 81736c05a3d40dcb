"""The engine's hot loops: plain Python over records, which `compiled.py` hands to Numba.

The same code also runs uncompiled, which is quick enough to rate the moves of one position. So
nothing here imports Numba, and everything keeps to what both can do: indexing, loops and
arithmetic, with no allocation.

Three things decide how long the first compile takes:
- Numba optimises a function again within each function above it, so call chains are kept shallow.
- It compiles a function again for each width of integer passed to it, so the numbers of routes and
  cities are stored in 64 bits wherever that costs no speed.
- It also compiles a function twice if both an entry point and another function call it.
"""
