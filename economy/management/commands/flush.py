from typing import Any

from django.core.management.commands import flush

from economy.ledger import triggers


class Command(flush.Command):
    """Django's own, which the ledger's triggers would stop. Tests empty their database with it."""

    def handle(self, **options: Any) -> None:
        triggers.remove(using=options["database"])
        try:
            super().handle(**options)
        finally:
            triggers.install(using=options["database"])
