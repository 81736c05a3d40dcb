"""The companion for a game on a physical board."""
