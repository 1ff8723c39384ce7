"""Django's PostgreSQL back end, quicker to recover from a restart or a frozen process."""
