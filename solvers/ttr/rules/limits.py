"""The sizes of a game. The simulator's arrays are made to fit them."""

MIN_PLAYERS, MAX_PLAYERS = 2, 5
MAX_CITIES, MAX_ROUTES, MAX_TICKETS = 120, 400, 200
MAX_LENGTH = 9  # of a route
