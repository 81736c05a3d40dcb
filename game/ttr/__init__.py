"""Ticket to Ride in the window."""
