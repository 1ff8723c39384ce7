"""What an operator can do about someone."""
