"""Groups: rooms that last. Their door is the lobby's, and their table the league's."""
