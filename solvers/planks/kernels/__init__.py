"""A* over plank positions, as machine code. `states.py` has the glossary."""
