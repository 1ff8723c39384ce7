"""Rounds of hands at several tables."""
