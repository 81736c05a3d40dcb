"""The map, and all that lies on it."""
