"""What can be worked out exactly from the board: paths, the cheapest network, threats."""
