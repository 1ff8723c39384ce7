"""Django's SQLite backend, with a line for the threads that want to write."""
