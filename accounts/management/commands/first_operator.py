from typing import Any

from django.core.management import BaseCommand

from accounts.entrance import first_operator
from core.refusals import Refusal
from core.requests import site_origin


class Command(BaseCommand):
    help = "Prints a link, good for an hour, with which the site's first operator makes their account."

    def handle(self, **_: Any) -> None:
        try:
            first_operator.require_vacancy()
        except Refusal as refusal:
            self.stdout.write(str(refusal.message))
        else:
            self.stdout.write(site_origin() + first_operator.new_path())
