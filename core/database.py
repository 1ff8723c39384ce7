from django.db import InterfaceError, OperationalError

# The database is away, locked or full. Unlike a fault of ours, that passes, and the work can be tried again.
DATABASE_TROUBLE = (OperationalError, InterfaceError)
