"""The reason for each hint. It states facts of the position, and what the search found."""
