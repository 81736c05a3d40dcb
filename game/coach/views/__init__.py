"""How the coach looks."""
