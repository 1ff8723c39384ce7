"""A room between its matches: who is in it, its settings, and the start."""
