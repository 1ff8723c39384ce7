from typing import Any

from django.core.management import BaseCommand, CommandError

from economy import audit
from economy.models import Pot, Transfer, Wallet


class Command(BaseCommand):
    help = "Exits 0 only if every balance, pot and settlement adds up, and names what does not."

    def handle(self, **options: Any) -> None:
        faults = 0
        for finding in audit.findings():
            self.stdout.write(finding)
            faults += 1
        if faults:
            raise CommandError(f"The books do not add up. Findings: {faults}.")
        self.stdout.write(
            f"The books add up. Wallets: {Wallet.objects.count()}, pots: {Pot.objects.count()}, "
            f"transfers: {Transfer.objects.count()}."
        )
