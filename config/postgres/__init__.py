"""Django's PostgreSQL back end, quicker to recover from a restart of the database."""
