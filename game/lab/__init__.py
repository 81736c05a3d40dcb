"""The search lab: one inspector for every search. A game gives it a problem and a `Stage`.

lane: one of the searches that are shown side by side. There is only one, except in a race.
"""
