"""The occasions on which rooms and tables send a notification."""
