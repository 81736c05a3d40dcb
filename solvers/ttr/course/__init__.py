"""What teaches Ticket to Ride: a guided first game, and puzzles."""
