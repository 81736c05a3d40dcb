"""The course in the window: its list, and an exercise on the board."""
