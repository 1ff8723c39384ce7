from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.http import Http404

from accounts.sso import connections, providers


class Command(BaseCommand):
    help = "Says that the provider at UNO_OIDC_URL is the one that had another address, with the same people."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("old_url", help="what UNO_OIDC_URL was")

    def handle(self, *, old_url: str, **_: Any) -> None:
        try:
            provider = providers.find(providers.OPENID)
        except Http404:
            raise CommandError("Set UNO_OIDC_URL to the new address first.") from None
        moved, left = connections.move(old_address=old_url.rstrip("/"), to=provider)
        if not (moved or left):
            raise CommandError(f"No account is left to move from {old_url}.")
        self.stdout.write(f"Accounts moved: {moved}. Not moved, since their id has a new account: {left}.")
