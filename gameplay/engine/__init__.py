"""The rules of play. Pure: no Django, no I/O, and time is always an argument, in ms of match time."""

from gameplay.engine.clocks import Clocks
from gameplay.engine.commands import Command, Illegal, parse_command
from gameplay.engine.events import Event, redact
from gameplay.engine.legal import checked, legal_moves
from gameplay.engine.ranking import earnings, gains, placings
from gameplay.engine.rules import HOUSE_RULES, RULE_NAMES, Rules
from gameplay.engine.state import Game, Phase
from gameplay.engine.steps import Outcome, abandon, apply, deal, expire, restart_decision
from gameplay.engine.view import View, view_for

__all__ = [
    "HOUSE_RULES",
    "RULE_NAMES",
    "Clocks",
    "Command",
    "Event",
    "Game",
    "Illegal",
    "Outcome",
    "Phase",
    "Rules",
    "View",
    "abandon",
    "apply",
    "checked",
    "deal",
    "earnings",
    "expire",
    "gains",
    "legal_moves",
    "parse_command",
    "placings",
    "redact",
    "restart_decision",
    "view_for",
]
