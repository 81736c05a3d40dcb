"""The plank swamp in the window."""
