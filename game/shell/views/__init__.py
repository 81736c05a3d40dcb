"""Parts of the screen that several games draw alike."""
