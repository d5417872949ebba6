"""Where a board's cells lie. No rule depends on it."""
