"""Graphs in the search lab: the guided examples, the editor, and any graph file."""
