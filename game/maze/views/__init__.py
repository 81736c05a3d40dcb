"""What draws a maze's controller."""
