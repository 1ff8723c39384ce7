"""Ratings, and who stands where."""
