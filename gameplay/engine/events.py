"""What happened, in enough detail to replay a match without the rules.

| kind | fields |
|---|---|
| dealt | hands (secret), cards (those turned up, top last); if arranged, counts, color and retries (secret) |
| decision | seat, phase, deadline (None with no clock), count (cards owed) |
| played | seat, card (now on top), color (now in force), along (if any went under it, the lowest first) |
| flipped | seat, side, card (now on top), color (if it has one), hands, cards (secret: the discards) |
| named | seat, color |
| drew | seat, count, cards (secret), why |
| kept, accepted, skipped, skipped_all, timed_out, uno, exposed | seat |
| reversed, rotated | direction |
| challenged | seat, target, bluff, color (the one that it was about) |
| caught, swapped | seat, target |
| jumped | seat, target (who was on turn) |
| deflected | seat, target (who owes the cards now), count |
| reshuffled | count, cards (secret: the new draw pile, top first) |
| finished | seat (it went out, and play goes on), place |
| knocked_out | seat, place, count, cards (secret) |
| ended | seat, if its last card ended the game |

A live match adds autopilot, back, left, gave_up, paused and unpaused (seat), resumed, lapsed, called_time
and voided. `why` is turn, bluff, challenge, caught, roulette, draw_color, or draw and the worth of a
penalty's card, as in draw2. In `hands` and `cards`, two faces are written `up/down` until they are redacted,
and `played` has `drawn` if such a card was played as it was drawn.
"""

from collections.abc import Container
from typing import Required, TypedDict, cast

from gameplay.engine.cards import Card, Color


class Event(TypedDict, total=False):
    kind: Required[str]
    seat: int
    target: int
    card: Card
    color: Color
    count: int
    why: str
    bluff: bool
    direction: int
    phase: str
    side: str
    place: int
    drawn: bool
    deadline: int | None
    along: list[Card]
    cards: list[Card]
    hands: list[list[Card]]
    counts: list[int]
    retries: list[int]  # the match and the version that the position comes from


PUBLIC_FIELDS = frozenset(
    {"kind", "seat", "target", "card", "along", "drawn", "color", "count", "why", "bluff"}
    | {"direction", "phase", "deadline", "side", "place", "counts"}
)


def redact(event: Event, open_seats: Container[int] = ()) -> Event:
    """The event as it looks to someone who may see the hands of `open_seats`."""
    if event.keys() <= PUBLIC_FIELDS:
        return event
    seen = cast(Event, {name: value for name, value in event.items() if name in PUBLIC_FIELDS})
    match event["kind"]:
        case "dealt":
            seen["cards"] = _faces(event["cards"])
        case "drew" if event["why"] == "roulette" or event["seat"] in open_seats:
            faces = _faces(event["cards"])
            # Everyone saw the back of the first, so their order would give its face away.
            seen["cards"] = faces if faces == event["cards"] else sorted(faces)
        case "flipped":
            # These were the backs, which everyone saw.
            seen["hands"] = [sorted(_faces(hand)) for hand in event["hands"]]
    return seen


def _faces(cards: list[Card]) -> list[Card]:
    return [card.partition("/")[0] for card in cards]
