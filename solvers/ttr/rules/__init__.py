"""The game itself: boards, cards, moves, what a player sees, and the score."""
