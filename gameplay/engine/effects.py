"""What an event does to the cards: in replays, deeds, the bots' memory and, but for draws, live play."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from gameplay.engine import seating
from gameplay.engine.cards import Card, Color
from gameplay.engine.events import Event
from gameplay.engine.rules import Rules
from gameplay.engine.state import Challengeable, Game

# Stands for a card that a redacted event does not show.
FACE_DOWN = "back"


class HeldCards(Protocol):
    """A list of cards, or what is known of one."""

    def clear(self) -> None: ...
    def extend(self, cards: Iterable[Card], /) -> None: ...
    def remove(self, card: Card, /) -> None: ...


AnyHand = TypeVar("AnyHand", bound=HeldCards)


class CardsOnTable(Protocol[AnyHand]):
    rules: Rules
    hands: list[AnyHand]
    discards: list[Card]
    color: Color


def move_cards(table: CardsOnTable[AnyHand], event: Event) -> None:
    """The event may be redacted. The draw pile is left alone: its order is no part of what happened."""
    hands = table.hands
    match event["kind"]:
        case "played":
            for card in (*event.get("along", ()), event["card"]):
                hands[event["seat"]].remove(card)
                table.discards.append(card)
            table.color = event["color"]
        case "drew":
            hands[event["seat"]].extend(event.get("cards") or [FACE_DOWN] * event["count"])
        case "dealt":
            deck = table.rules.deck
            for seat, hand in enumerate(hands):
                hand.clear()
                hand.extend(event["hands"][seat] if "hands" in event else [FACE_DOWN] * deck.hand_size)
            table.discards = event["cards"][:]
            table.color = deck.color_of[table.discards[-1]] or table.color
        case "reshuffled":
            del table.discards[:-1]
        case "swapped":
            hands[event["seat"]], hands[event["target"]] = hands[event["target"]], hands[event["seat"]]
        case "rotated":
            table.hands = seating.passed_on(hands, event["direction"])


def add_to_penalty(game: Game, seat: int, card: Card) -> None:
    """What a card that is about to be played does to the cards owed."""
    deck = game.rules.deck
    face = deck.face_of[card]
    game.deflected = game.penalty_card if game.pending and not face.draws else None
    # Only the first of a chain can be challenged, and on the colour in force before it.
    if face.challengeable and not (game.pending or game.rules.no_challenge):
        bluff = game.color in map(deck.color_of.get, game.hands[seat])
        game.challengeable = Challengeable(seat, bluff, game.color)
    else:
        game.challengeable = None
    game.pending += face.draws
