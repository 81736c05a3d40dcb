"""Positions, moves and own maps, as JSON and text."""
