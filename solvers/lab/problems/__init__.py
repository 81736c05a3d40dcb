"""Frontier's puzzles as problems for a search."""
