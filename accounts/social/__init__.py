"""How people stand toward each other, and who is around."""
