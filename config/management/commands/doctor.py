from textwrap import wrap
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.doctor import examination

WIDTH, MARGIN = 100, 33


class Command(BaseCommand):
    help = "Checks the running site through its public address, and says what is wrong and what to do."

    def handle(self, **_: Any) -> None:
        findings = examination.by_title()
        styles = {"ok": self.style.SUCCESS, "warning": self.style.WARNING, "wrong": self.style.ERROR}
        new_line = "\n" + " " * MARGIN
        for title, finding in findings:
            label = styles.get(finding.level, str)(f"{finding.label:13}")
            lines = wrap(finding.text, WIDTH - MARGIN, break_long_words=False, break_on_hyphens=False)
            self.stdout.write(f"{label}{title:20}{new_line.join(lines)}".rstrip())
        if wrong := [title for title, finding in findings if finding.level == "wrong"]:
            raise CommandError(f"Something is wrong: {', '.join(wrong)}.")
