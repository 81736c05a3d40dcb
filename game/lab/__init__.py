"""The search lab: one inspector for every search. A game gives it a problem and a `Stage`."""
