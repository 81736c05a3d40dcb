"""The Hex network: `self_play` makes the lessons, and `train` learns from them."""
