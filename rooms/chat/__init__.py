"""A room's chat."""
