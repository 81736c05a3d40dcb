"""The Hex network learns from its own games. `train` is the command."""
