"""What stands beside the map and below it."""
