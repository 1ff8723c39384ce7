from typing import Literal, NamedTuple

from django.utils.translation import gettext_lazy as _

Level = Literal["ok", "unchecked", "warning", "wrong"]

LABELS = {
    "ok": _("OK"),
    "unchecked": _("Not checked"),
    "warning": _("Warning"),
    "wrong": _("Wrong"),
}
TOPICS = {
    "name": _("Domain name"),
    "certificate": _("Certificate"),
    "pages": _("Pages"),
    "sockets": _("Live play"),
    "client": _("Players’ addresses"),
    "clock": _("Timekeeping"),
    "disk": _("Disk"),
    "backup": _("Last backup"),
    "mail": _("E-mail"),
    "push": _("Notifications"),
}


class Finding(NamedTuple):
    level: Level
    text: str

    @property
    def label(self) -> str:
        return str(LABELS[self.level])


def ok(text: str, **values: object) -> Finding:
    return Finding("ok", text % values)


def warning(text: str, **values: object) -> Finding:
    return Finding("warning", text % values)


def wrong(text: str, **values: object) -> Finding:
    return Finding("wrong", text % values)


def cause_of(error: Exception) -> str:
    """On one line, and with nothing that a terminal would obey, since another machine may have chosen it."""
    said = str(getattr(error, "strerror", "") or error) or type(error).__name__
    return "".join(each if each.isprintable() else " " for each in said[:200])
