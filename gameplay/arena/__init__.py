"""Seeded matches among bots, on the real engine and with no database."""
