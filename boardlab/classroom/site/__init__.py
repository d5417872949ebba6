"""The static site that plays in a browser. `building` makes it, and `visit` runs inside it."""
