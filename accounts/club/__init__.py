"""What makes the site one club's own: its name and notices, and who gets in."""
