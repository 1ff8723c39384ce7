"""What an attentive player knows from watching the table."""

from collections.abc import Iterable
from typing import Self

from gameplay.engine import Event, Rules, View
from gameplay.engine.cards import Card


class Memory:
    def __init__(self, *, seats: int, you: int | None, rules: Rules) -> None:
        self.discards: list[Card] = []

    @classmethod
    def of(cls, view: View, events: Iterable[Event]) -> Self:
        memory = cls(seats=len(view.counts), you=view.you, rules=view.rules)
        for event in events:
            memory.observe(event)
        return memory

    def observe(self, event: Event) -> None:
        if event["kind"] == "played":
            self.discards.append(event["card"])
