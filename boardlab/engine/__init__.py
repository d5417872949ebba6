"""Runs any game: luck, questions, the books, pausing, undo and saves. It knows no game."""
