"""Tables that need no room: the quick-match queue, and practice."""
