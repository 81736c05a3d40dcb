"""The compiled game, and the search that values moves."""
