"""What each player did in a finished match, for their missions and achievements."""
