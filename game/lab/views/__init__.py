"""How the lab is drawn."""
