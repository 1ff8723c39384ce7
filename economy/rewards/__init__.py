"""Reasons to come back: the daily gift, refills, missions and achievements."""
