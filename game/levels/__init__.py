"""What every game with levels or puzzles shares."""
