"""The window: its loop, the menu, and the table at which any game is played."""
