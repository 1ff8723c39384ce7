"""What an event does to the cards: in replays, deeds, the bots' memory and, but for draws, live play."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from gameplay.engine import seating
from gameplay.engine.cards import Card, Color, read_card
from gameplay.engine.events import Event
from gameplay.engine.rules import Rules
from gameplay.engine.state import Challengeable, Game

# Stands for a card that a redacted event does not show.
FACE_DOWN = "back"


class HeldCards(Protocol):
    """A list of cards, or what is known of one."""

    def __len__(self) -> int: ...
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
                table.discards.append(_take(hands[event["seat"]], card, is_drawn="drawn" in event))
            table.color = event["color"]
        case "drew":
            hands[event["seat"]].extend(_cards_of(event))
        case "dealt" | "flipped":
            _lay_out(table, event)
        case "named":
            table.color = event["color"]
        case "knocked_out":
            hands[event["seat"]].clear()
            table.discards[:0] = _cards_of(event)
        case "reshuffled":
            del table.discards[:-1]
        case "swapped":
            hands[event["seat"]], hands[event["target"]] = hands[event["target"]], hands[event["seat"]]
        case "rotated":
            table.hands = seating.passed_on(hands, event["direction"])


def _take(hand: HeldCards, card: Card, *, is_drawn: bool) -> Card:
    """Where the cards themselves are at hand, it matters which of two with one face goes."""
    if isinstance(hand, list):
        taken: Card = hand.pop(-1 if is_drawn else hand.index(card))
        return taken
    hand.remove(card)
    return card


def _cards_of(event: Event) -> list[Card]:
    return list(map(read_card, event["cards"])) if "cards" in event else [FACE_DOWN] * event["count"]


def _lay_out(table: CardsOnTable[AnyHand], event: Event) -> None:
    deck = table.rules.deck
    for seat, hand in enumerate(table.hands):
        hand.clear()
        count = event["counts"][seat] if "counts" in event else deck.hand_size
        hand.extend(map(read_card, event["hands"][seat]) if "hands" in event else [FACE_DOWN] * count)
    under = [FACE_DOWN] * (len(table.discards) - 1)
    table.discards = _cards_of(event) if "cards" in event else [*under, event["card"]]
    # Until a colour is named for an uncovered wild, the first of its side stands in.
    side = next(side for side in deck.sides if side.name == event.get("side", side.name))
    table.color = event.get("color") or deck.color_of[table.discards[-1]] or side.suits[0].name


def add_to_penalty(game: Game, seat: int, card: Card) -> None:
    """What a card that is about to be played does to the cards owed."""
    deck = game.rules.deck
    face = deck.face_of[card]
    game.deflected = game.penalty_card if game.pending and not face.draws else None
    # Only the first of a chain can be challenged, on the colour in force before it, and never a last card.
    if face.challengeable and len(game.hands[seat]) > 1 and not (game.pending or game.rules.no_challenge):
        bluff = game.color in map(deck.color_of.get, game.hands[seat])
        game.challengeable = Challengeable(seat, bluff, game.color)
    else:
        game.challengeable = None
    game.pending += face.draws
    game.owes_color = face.draws_to_color
