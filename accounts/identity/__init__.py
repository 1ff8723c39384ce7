"""Who someone is: their name, their account and their log-ins."""
