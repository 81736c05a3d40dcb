"""The limits on the size of a game. The simulator's arrays are made to fit them."""

MIN_PLAYERS, MAX_PLAYERS = 2, 5
MAX_CITIES = 120
MAX_ROUTES = 400
MAX_TICKETS = 200
MAX_LENGTH = 9  # the most trains in one route
