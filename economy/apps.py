from django.apps import AppConfig
from django.db.models.signals import post_migrate

from economy.ledger import triggers


class EconomyConfig(AppConfig):
    name = "economy"

    def ready(self) -> None:
        from economy import receivers  # noqa: F401

        post_migrate.connect(triggers.install, sender=self)
