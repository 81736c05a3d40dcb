"""My games, and the practice and progress that are drawn from them."""
