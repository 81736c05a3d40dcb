"""The widget kit: layout, drawing and input, with no knowledge of any game."""
