"""A lesson is an arranged hand, and every move of it in order. The engine plays it like any other."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.functional import Promise

from gameplay import engine
from gameplay.engine import Command, Game, Rules
from gameplay.engine.cards import Deck, read_card
from gameplay.engine.clocks import NO_CLOCKS
from gameplay.engine.shuffle import SEED_BYTES

LEARNER = 0


class Cue(NamedTuple):
    """One move. The learner's come with what they teach."""

    seat: int
    command: Command
    words: str | Promise = ""


def plays(seat: int, card: str, color: str | None = None, words: str | Promise = "") -> Cue:
    return Cue(seat, Command("play", card, color), words)


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """Cards are names with spaces between them."""

    deck: Deck
    hands: tuple[str, ...]
    discards: str
    draw_pile: str
    cues: tuple[Cue, ...]

    @property
    def opening(self) -> Game:
        *hands, discards, draw_pile = (
            list(map(read_card, cards.split())) for cards in (*self.hands, self.discards, self.draw_pile)
        )
        color = self.deck.color_of[discards[-1]]
        assert color
        rules = Rules.named([], self.deck)
        return Game(rules, NO_CLOCKS, bytes(SEED_BYTES), hands, draw_pile, discards, color, LEARNER)

    def place_of(self, game: Game) -> int | None:
        """Of the cue that comes next. A hand that an earlier release arranged may have none, and is free."""
        place = self._places.get((game.decision, game.called))
        is_legal = place is not None and self.cues[place].command in engine.legal_moves(
            game, game.turn, game.now
        )
        return place if is_legal else None

    def cue_for(self, game: Game) -> Cue | None:
        place = self.place_of(game)
        return None if place is None else self.cues[place]

    @cached_property
    def _places(self) -> dict[tuple[int, bool], int]:
        """A call of UNO is the one move that leaves the decision as it is."""
        game, places = engine.restart_decision(self.opening).game, {}
        for place, cue in enumerate(self.cues):
            places[game.decision, game.called] = place
            game = engine.apply(game, cue.seat, cue.command, 0).game
        return places
