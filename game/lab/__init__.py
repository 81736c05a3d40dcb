"""The search lab: one inspector for every search. A game brings a problem and its renderer.

lane: one of the searches that are shown side by side. There is only one, except in a race.
"""
