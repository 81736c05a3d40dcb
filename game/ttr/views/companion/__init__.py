"""The panels and dialogs that only the table companion has."""
