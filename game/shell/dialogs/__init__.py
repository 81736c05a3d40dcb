"""Windows in front of the scene."""
