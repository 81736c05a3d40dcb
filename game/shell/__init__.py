"""What every game shares: the window, the menu, history and saves, the worker and playback."""
