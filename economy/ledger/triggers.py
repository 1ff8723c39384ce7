"""Has the database itself refuse to change or remove a transfer.

They are put in place after every `migrate` rather than by one migration, because SQLite drops a
table's triggers whenever a migration rebuilds it.
"""

from django.db import connections

TABLE = "economy_transfer"
MESSAGE = "The ledger is append-only"
GUARDED = {"sqlite": ("update", "delete"), "postgresql": ("update", "delete", "truncate")}


def install(*, using: str, **_signal: object) -> None:
    connection = connections[using]
    if TABLE not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        for action in missing(using=using):
            start = f"CREATE TRIGGER {_name(action)} BEFORE {action} ON {TABLE}"
            if connection.vendor == "sqlite":
                cursor.execute(f"{start} BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END")
                continue
            cursor.execute(
                "CREATE OR REPLACE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}'; END $$"
            )
            # By row, because loaddata tries an UPDATE that matches nothing before each INSERT.
            scope = "STATEMENT" if action == "truncate" else "ROW"
            cursor.execute(f"{start} FOR EACH {scope} EXECUTE FUNCTION ledger_refuse()")


def remove(*, using: str) -> None:
    connection = connections[using]
    table = "" if connection.vendor == "sqlite" else f" ON {TABLE}"
    with connection.cursor() as cursor:
        for action in GUARDED[connection.vendor]:
            cursor.execute(f"DROP TRIGGER IF EXISTS {_name(action)}{table}")


def missing(*, using: str) -> list[str]:
    """The actions that nothing refuses."""
    connection = connections[using]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = %s", [TABLE])
        else:
            cursor.execute("SELECT tgname FROM pg_trigger WHERE tgrelid = %s::regclass", [TABLE])
        present = {name for (name,) in cursor.fetchall()}
    return [action for action in GUARDED[connection.vendor] if _name(action) not in present]


def _name(action: str) -> str:
    return f"ledger_refuses_{action}"
