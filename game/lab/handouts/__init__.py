"""A search on paper: a PDF with a page for each step, and a worksheet with its key."""
