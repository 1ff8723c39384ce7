"""A match's gold, from the entries to the receipt."""
