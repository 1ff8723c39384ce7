"""Gold that the house gives away."""
