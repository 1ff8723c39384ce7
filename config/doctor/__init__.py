"""Says what is wrong with a running site, and what to do. It changes nothing, and sends no message."""
