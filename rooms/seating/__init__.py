"""Who sits where in a room, whatever it plays."""
