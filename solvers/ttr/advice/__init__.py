"""What is built on the engine for people: hints with their reasons, bots, and reviews of moves."""
