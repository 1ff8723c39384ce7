"""Choices that rule each other out. A program is refused the later one; the page drops the earlier one."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.functional import Promise, lazy
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from gameplay.engine import HOUSE_RULES
from gameplay.engine.cards import Deck
from gameplay.engine.decks import DECKS, DEFAULT_DECK
from gameplay.presets import ORDINARY
from rooms.models import Room
from rooms.models.programmes import Format


class Choice(NamedTuple):
    is_made: Callable[[Room], object]
    # The stored values that take it back, and the words for that.
    undone: Callable[[Room], dict[str, Any]]
    told: str | Promise


class Clash(NamedTuple):
    choices: tuple[Choice, Choice]
    reason: str
    message: str | Promise
    # For the page, where several may be dropped for one cause.
    cause: str | Promise = ""


def _rule(name: str, told: str | Promise) -> Choice:
    return Choice(
        lambda room: name in room.rule_names,
        lambda room: {"rule_names": [each for each in room.rule_names if each != name]},
        told,
    )


def _house_rule(name: str) -> Choice:
    return _rule(name, _filled(_("“%(rule)s” is now off."), rule=_(HOUSE_RULES[name].title)))


def _against_a_deck(deck: Deck, name: str) -> Clash:
    back_to_classic = Choice(
        lambda room: room.deck == deck.name,
        lambda room: {"deck": DEFAULT_DECK.name},
        _("The deck is now the classic one."),
    )
    rule = TEAMS if name == "teams" else _house_rule(name)
    cause = _filled(_("%(deck)s has rules of its own."), deck=_(deck.title))
    return Clash((back_to_classic, rule), "not_with_this_deck", not_with(deck, name), cause)


def not_with(deck: Deck, rule_name: str) -> str | Promise:
    title = _("2v2") if rule_name == "teams" else _(HOUSE_RULES[rule_name].title)
    return _filled(_("%(deck)s cannot be played with “%(rule)s”."), deck=_(deck.title), rule=title)


def _filled(sentence: str | Promise, **words: str | Promise) -> str | Promise:
    """In the language of whoever reads it."""
    filled: Promise = lazy(operator.mod, str)(sentence, words)
    return filled


GOLD = Choice(
    lambda room: room.for_gold, lambda room: {"for_gold": False}, _("The room is now free to play.")
)
TEAMS = _rule("teams", _("2v2 is now off."))
PLAY_ON = _house_rule("play_on")
TARGET = Choice(lambda room: room.target, lambda room: {"target": 0}, _("“Play to” is now “One hand”."))
TOURNAMENT = Choice(
    lambda room: room.for_a_tournament,
    lambda room: {"format": Format.TABLE},
    _("The room now has one table."),
)
NO_CLOCK = Choice(
    lambda room: not (room.turn_seconds and room.match_minutes),
    lambda room: {
        "turn_seconds": room.turn_seconds or ORDINARY.turn_seconds,
        "match_minutes": room.match_minutes or ORDINARY.match_minutes,
    },
    _("Both clocks are now on."),
)

GOLD_NEEDS_CLOCKS = _("Play for gold needs a time limit, and the same turn clock for everyone.")
ONE_HAND_A_ROUND = _("A tournament plays one hand a round.")
CLASHES = (
    Clash((TOURNAMENT, GOLD), "no_tournament_for_gold", _("A tournament cannot be played for gold.")),
    Clash((TOURNAMENT, TEAMS), "no_tournament_of_teams", _("A tournament cannot be played as 2v2.")),
    Clash((TOURNAMENT, TARGET), "no_tournament_to_a_target", ONE_HAND_A_ROUND),
    Clash((GOLD, TARGET), "no_series_for_gold", _("A series cannot be played for gold.")),
    Clash((GOLD, NO_CLOCK), "gold_needs_clocks", GOLD_NEEDS_CLOCKS),
    Clash((PLAY_ON, TEAMS), "no_places_for_teams", _("2v2 cannot be played on for places.")),
    Clash((PLAY_ON, TARGET), "no_places_in_a_series", _("A series cannot be played on for places.")),
    *(_against_a_deck(deck, name) for deck in DECKS.values() for name in deck.never),
)


def require_none(room: Room) -> None:
    for clash in CLASHES:
        if all(each.is_made(room) for each in clash.choices):
            raise Refusal(clash.reason, clash.message, status=409)


def drop_earlier(room: Room, *, before: Room) -> list[str | Promise]:
    """Changes `room`, and says what it has dropped and why."""
    told: list[str | Promise] = []
    for clash in CLASHES:
        for choice in clash.choices:
            if choice.is_made(before) and all(each.is_made(room) for each in clash.choices):
                for field, value in choice.undone(room).items():
                    setattr(room, field, value)
                told += [clash.cause or clash.message, choice.told]
    return list(dict.fromkeys(told))
