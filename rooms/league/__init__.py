"""A group's table. Results are added up as they happen, so reading it costs the same after years."""
