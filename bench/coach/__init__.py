"""Whether the coach's advice wins more matches."""
