"""How a graph is drawn."""
