"""How the plank swamp is drawn."""
