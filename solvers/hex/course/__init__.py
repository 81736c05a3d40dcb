"""Learning Hex: lessons, puzzles, a tutor that judges them by proof, and the swap maps."""
