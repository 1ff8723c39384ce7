"""Live matches: the engine joined to the database, the clock and gold.

order -> `progress` (pure) -> `commit` (database) -> bus -> `table_view` (one seat's share)
"""
