from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EconomyConfig(AppConfig):
    name = "economy"

    def ready(self) -> None:
        from economy import receivers

        post_migrate.connect(receivers.guard_ledger, sender=self)
