"""Setting a line of text in any script: its runs, their order, and the font of each."""
