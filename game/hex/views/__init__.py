"""How Hex is drawn."""
