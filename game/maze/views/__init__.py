"""How a maze is drawn."""
