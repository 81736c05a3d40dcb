"""The Itsy-Bitsy Spider in the window."""
