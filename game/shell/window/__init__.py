"""The window: its loop, the menu, and the scene in which any match is played."""
