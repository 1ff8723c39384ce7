"""The append-only record of gold."""
