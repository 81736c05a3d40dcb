"""How Hex's puzzles and swap maps are made."""
