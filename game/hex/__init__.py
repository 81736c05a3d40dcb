"""Hex in the window."""
