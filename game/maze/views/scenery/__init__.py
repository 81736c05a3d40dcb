"""A small maze drawn as a garden, with its explorer."""
