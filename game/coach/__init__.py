"""The coach: reviews, the tutor, the library of games, practice and progress."""
