"""What draws the course."""
