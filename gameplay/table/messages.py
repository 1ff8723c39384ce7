"""Everything that the table's socket says or takes. docs/programs/api.md describes the JSON.

A new message to the table is a subclass of TableMessage here, and an `on(TYPE, …)` in static/js/table/.
"""

import re
from dataclasses import dataclass
from html import escape
from typing import Any, ClassVar

from django.template.loader import render_to_string

from gameplay import engine
from gameplay.matches import table_view
from gameplay.matches.orders import BACK, LEAVE, PAUSE, RESUME, STAND_IN
from gameplay.matches.snapshot import compact_json
from gameplay.table import fragments
from gameplay.table.emotes import EMOTES, SET_OF
from gameplay.table.painter import Painter
from gameplay.table.refusals import refusal

_PLAIN_WORD = re.compile(r"(?!true$|false$|null$)[a-z][\w-]*")


@dataclass
class TableMessage:
    """Its fields hold only JSON's types. As HTML it is an element with an attribute for each."""

    TYPE: ClassVar[str]

    def as_json(self) -> dict[str, Any]:
        return {"type": self.TYPE, **vars(self)}

    def as_html(self, painter: Painter) -> str:
        fields = "".join(f' data-{name}="{_attribute(value)}"' for name, value in vars(self).items())
        return f'<div id="{self.TYPE}" hx-swap-oob="true"{fields}>{self.content(painter.language)}</div>'

    def content(self, language: str) -> str:
        return ""


@dataclass
class State(TableMessage):
    TYPE = "state"
    table: table_view.TableView

    def as_json(self) -> dict[str, Any]:
        return table_view.as_json(self.table)

    def as_html(self, painter: Painter) -> str:
        return painter.update(self.table)


@dataclass
class Pong(TableMessage):
    TYPE = "pong"
    now: int


@dataclass
class ClockStarted(TableMessage):
    TYPE = "clock_started"
    now: int


@dataclass
class Away(TableMessage):
    """A page is sent its table again instead."""

    TYPE = "away"
    seats: list[int]


@dataclass
class Names(TableMessage):
    """For a page, whose frame may be older than a change of name. A program has them in each state."""

    TYPE = "names"
    names: list[str]


@dataclass
class Emote(TableMessage):
    TYPE = "emote"
    seat: int
    emote: str

    def content(self, language: str) -> str:
        """So that a page needs no set but its own, and fetches a picture only once it is said."""
        return f"<p>{fragments.emote(language, self.emote)}</p>"


@dataclass
class Reaction(TableMessage):
    """A house bot's emote. Only pages get it, so that a program's `emote` is always one that was sent."""

    TYPE = "reaction"
    seat: int
    emote: str

    def content(self, language: str) -> str:
        return Emote(self.seat, self.emote).content(language)


@dataclass
class Refused(TableMessage):
    TYPE = "refused"
    reason: str
    message: str

    def as_html(self, painter: Painter) -> str:
        return render_to_string("parts/refusal_toast.html", {"refusal": self}) + super().as_html(painter)


def by_type() -> dict[str, type[TableMessage]]:
    return {kind.TYPE: kind for kind in TableMessage.__subclasses__()}


def from_json(fields: dict[str, Any]) -> TableMessage:
    """For a message that has crossed the bus."""
    return by_type()[fields["type"]](**{name: value for name, value in fields.items() if name != "type"})


def parse_emote(fields: dict[str, Any]) -> str:
    """Raises Refusal."""
    if not isinstance(emote := fields.get("emote"), str) or not (emote in EMOTES or emote in SET_OF):
        raise refusal("unknown_emote")
    return emote


def parse_command(fields: dict[str, Any]) -> engine.Command:
    """Raises Refusal."""
    do = fields.get("do")
    for command in (LEAVE, BACK, PAUSE, RESUME):
        if do == command.do:
            return command
    if do == STAND_IN:
        target = fields.get("target")
        return engine.Command(STAND_IN, target=target if type(target) is int else None)
    try:
        return engine.parse_command(fields)
    except engine.Illegal as illegal:
        raise refusal(illegal.reason) from None


def _attribute(value: object) -> str:
    """JSON, but for a plain word, which needs no quotes. static/js/table/messages.js reads it back."""
    return value if isinstance(value, str) and _PLAIN_WORD.fullmatch(value) else escape(compact_json(value))
