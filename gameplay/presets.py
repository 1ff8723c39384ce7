"""Whole ways to play, each under one name. Rooms, practice and the arena offer them."""

from typing import NamedTuple, Self

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from gameplay.engine import Clocks, Rules
from gameplay.engine.cards import Deck
from gameplay.engine.decks.flip import FLIP_DECK
from gameplay.engine.decks.no_mercy import NO_MERCY


class Preset(NamedTuple):
    name: str
    title: str | Promise
    line: str | Promise
    cards: str  # of its picture
    rules: Rules
    turn_seconds: int = 10  # 0 is no clock
    match_minutes: int = 4
    target: int = 0  # of a series; 0 is one hand

    @property
    def clocks(self) -> Clocks:
        return Clocks.of(turn_seconds=self.turn_seconds, match_minutes=self.match_minutes)

    def with_no_clock(self) -> Self:
        return self._replace(turn_seconds=0, match_minutes=0)

    def with_deck(self, deck: Deck) -> Self:
        return self._replace(rules=Rules.named(self.rules.names, deck))


PRESETS = {
    preset.name: preset
    for preset in (
        Preset(
            "together",
            pgettext_lazy("a preset", "Together"),
            _("The ordinary game: one quick hand."),
            "red-7 blue-skip",
            Rules(),
        ),
        Preset(
            "boxed",
            pgettext_lazy("a preset", "Boxed rules"),
            _("As in the box: first to 500."),
            "back wild-draw4",
            Rules(bluff_four=True),
            turn_seconds=30,
            match_minutes=0,
            target=500,
        ),
        Preset(
            "family",
            pgettext_lazy("a preset", "Family"),
            _("Stack it all, with no clocks, to 500."),
            "yellow-draw2 wild-draw4",
            Rules(mixed_stacking=True, draw_to_match=True, no_challenge=True),
            turn_seconds=0,
            match_minutes=0,
            target=500,
        ),
        Preset(
            "wild",
            pgettext_lazy("a preset", "Wild"),
            _("Jump in, swap hands, shed a colour."),
            "green-7 red-all",
            Rules(mixed_stacking=True, seven_zero=True, jump_in=True, discard_all=True),
        ),
        Preset(
            "flip",
            _(FLIP_DECK.title),
            _(FLIP_DECK.line),
            "red-flip pink-draw5",
            Rules.named([], FLIP_DECK),
            turn_seconds=20,
            match_minutes=8,
        ),
        Preset(
            "no_mercy",
            _(NO_MERCY.title),
            _(NO_MERCY.line),
            "wild-draw6 wild-draw10",
            Rules.named([], NO_MERCY),
            turn_seconds=20,
            match_minutes=8,
        ),
    )
}
ORDINARY = PRESETS["together"]


def of_deck(deck: Deck) -> list[Preset]:
    """The first is the usual way to play it."""
    return [preset for preset in PRESETS.values() if preset.rules.deck is deck] or [ORDINARY.with_deck(deck)]
