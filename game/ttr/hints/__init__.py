"""What the window works out from the advice, for both the panels and the board."""
