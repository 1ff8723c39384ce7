"""What one seat has seen of a match. The coach is told nothing else."""

from gameplay import bots, engine
from gameplay.engine import Event, Rules
from gameplay.engine.cards import Color


class Witness:
    """The bots' memory holds conclusions, which may be wrong. What is noted beside it did happen."""

    def __init__(self, *, seats: int, you: int, rules: Rules) -> None:
        self.memory = bots.Memory(seats=seats, you=you, rules=rules)
        self.drew_on: set[tuple[int, Color]] = set()  # at the seat's latest turn in that colour
        self.named: dict[int, Color] = {}  # with the seat's latest card
        self._open_seats, self._deck = rules.side_of(you), rules.deck
        self._may_play = False

    def observe(self, secret: Event) -> None:
        event, color = engine.redact(secret, self._open_seats), self.memory.color
        self.memory.observe(event)
        match event["kind"]:
            case "decision":
                self._may_play = event["phase"] == engine.Phase.TURN
                if self._may_play:
                    self.drew_on.discard((event["seat"], color))
            case "jumped":
                self.drew_on.discard((event["seat"], color))
            case "timed_out":
                self._may_play = False
            case "drew" if event["why"] == "turn" and self._may_play:
                self.drew_on.add((event["seat"], color))
            case "drew":
                self.drew_on = {each for each in self.drew_on if each[0] != event["seat"]}
            case "played":
                self.named.pop(event["seat"], None)
                face = self._deck.face_of[event["card"]]
                if face.wild and not face.roulette:
                    self.named[event["seat"]] = event["color"]
            case "swapped" | "rotated" | "flipped":
                self.drew_on, self.named = set(), {}
