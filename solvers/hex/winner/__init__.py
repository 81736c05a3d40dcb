"""Two ways to tell who has won a full board, each as steps to show: union-find, and a path search.

Both ask only whether Black's stones join the north edge to the south. If they do not, White has
won, since a full board has exactly one winner.
"""
