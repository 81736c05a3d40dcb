"""The computer’s players: who they are, their habits, and how they choose a move."""
