"""What players can report, and what moderators can do about someone."""
