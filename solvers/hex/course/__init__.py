"""Learning Hex: lessons and puzzles, with replies and hints that rest on the solver's proofs."""
