"""How the spider and its maze are drawn."""
