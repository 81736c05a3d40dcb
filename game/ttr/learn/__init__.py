"""Learning Ticket to Ride: the guided game, the tips on further rules, and the puzzles."""
