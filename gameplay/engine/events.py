"""What happened, in enough detail to replay a match without the rules.

| kind | fields |
|---|---|
| dealt | hands (secret), cards (those turned up, top last) |
| decision | seat, phase, deadline (None with no clock), count (cards owed) |
| played | seat, card (now on top), color (now in force), along (if any went under it, the lowest first) |
| drew | seat, count, cards (secret), why |
| kept, accepted, skipped, timed_out, uno, exposed | seat |
| reversed, rotated | direction |
| challenged | seat, target, bluff, color (the one that it was about) |
| caught, swapped | seat, target |
| jumped | seat, target (who was on turn) |
| deflected | seat, target (who owes the cards now), count |
| reshuffled | count, cards (secret: the new draw pile, top first) |
| ended | seat, if one went out |

A live match adds autopilot, back, left, gave_up, paused and unpaused (seat), resumed, lapsed, called_time
and voided. `why` is turn, bluff, challenge, caught, or draw and the worth of a penalty's card, as in draw2.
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
    deadline: int | None
    along: list[Card]
    cards: list[Card]
    hands: list[list[Card]]


PUBLIC_FIELDS = frozenset(
    {
        "kind",
        "seat",
        "target",
        "card",
        "along",
        "color",
        "count",
        "why",
        "bluff",
        "direction",
        "phase",
        "deadline",
    }
)


def redact(event: Event, open_seats: Container[int] = ()) -> Event:
    """The event as it looks to someone who may see the hands of `open_seats`."""
    if event.keys() <= PUBLIC_FIELDS:
        return event
    seen = cast(Event, {name: value for name, value in event.items() if name in PUBLIC_FIELDS})
    if event["kind"] == "dealt" or (event["kind"] == "drew" and event["seat"] in open_seats):
        seen["cards"] = event["cards"]
    return seen
