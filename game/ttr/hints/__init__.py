"""What the window works out from the advice, for the panels and the board to share."""
