"""What people are given: hints with their reasons, bots and reviews."""
