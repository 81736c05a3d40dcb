"""Working on a record in a study: its tree of variations, its marks and its details."""
