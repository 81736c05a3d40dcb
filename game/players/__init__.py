"""The people who share this computer, their ratings, and setting up a game against the computer."""
