"""The drawing of the coach's screens."""
