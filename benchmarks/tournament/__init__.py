"""The tournament that rates the computer’s players. `__main__.py` says how to run it."""
