"""A binary heap, one comparison or swap at a time: a person's own keys, or any search's heap."""
