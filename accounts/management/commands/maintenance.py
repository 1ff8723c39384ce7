from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from accounts.club import site


class Command(BaseCommand):
    help = "Stops dealing and lets live matches finish, or starts dealing again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("switch", choices=["on", "off"])

    def handle(self, *, switch: str, **_: Any) -> None:
        site.change(maintenance=switch == "on")
        self.stdout.write(f"Maintenance is {switch}. The site follows within {site.STALE_SECONDS} seconds.")
