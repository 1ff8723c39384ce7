from django.db import InterfaceError, InternalError, OperationalError

# The database is away, locked, full or read-only. Unlike a fault of ours, that passes, and the work can be
# tried again.
DATABASE_TROUBLE = (OperationalError, InterfaceError, InternalError)
