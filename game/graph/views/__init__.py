"""What draws a graph's controller."""
