"""Drawing people and opponents: portraits, cards and ratings."""
