"""The heap maze in the window."""
