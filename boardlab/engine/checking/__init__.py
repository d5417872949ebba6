"""Finding the slips in somebody's game."""
