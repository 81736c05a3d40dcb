"""The parts of the screen that every puzzle draws alike."""
