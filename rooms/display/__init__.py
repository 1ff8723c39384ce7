"""A room as its pages show it."""
