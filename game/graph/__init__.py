"""Any graph file, drawn, with searches to watch on it."""
