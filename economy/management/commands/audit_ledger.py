from typing import Any

from django.core.management import BaseCommand, CommandError

from economy import audit, signals
from economy.models import Pot, Transfer, Wallet


class Command(BaseCommand):
    help = "Exits 0 only if every balance, pot and settlement adds up, and names what does not."

    def handle(self, **options: Any) -> None:
        faults, first = 0, ""
        for finding in audit.findings():
            self.stdout.write(finding)
            faults, first = faults + 1, first or finding
        signals.audited.send(None, first_finding=first)
        if faults:
            raise CommandError(f"The books do not add up. Findings: {faults}.")
        self.stdout.write(
            f"The books add up. Wallets: {Wallet.objects.count()}, pots: {Pot.objects.count()}, "
            f"transfers: {Transfer.objects.count()}."
        )
