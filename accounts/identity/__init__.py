"""How someone appears: their name, their avatar and their looks."""
