"""How Ticket to Ride is drawn."""
