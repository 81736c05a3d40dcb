"""Training the Ticket to Ride networks, whose weights are `assets/ttr/network.npz`."""
