"""What is kept between runs: saves, autosaves and settings."""
