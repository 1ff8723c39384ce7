"""The shared screen: a room's evening, for a TV that nobody touches."""
