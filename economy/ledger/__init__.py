"""The append-only record of gold, and reading it back."""
