"""The dialogs that choose people, seats and options."""
