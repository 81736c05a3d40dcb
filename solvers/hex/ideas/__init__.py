"""Moves explained in Hex's own ideas: bridges, templates, ladders, escapes, forks, forcing moves.

Each claim is read off the board, or proved by H-search or the solver.
"""
