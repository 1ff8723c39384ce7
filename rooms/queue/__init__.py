"""The quick-match queue."""
