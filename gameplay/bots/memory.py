"""What an attentive player knows from watching the table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from gameplay.bots.cardsets import (
    ANY_CARD,
    COPIES,
    DISCARD_ALLS,
    NUMBER_CARDS,
    OF_COLOR,
    SAME_FACE,
    CardSet,
    playable_on,
)
from gameplay.engine import Event, Phase, Rules, View
from gameplay.engine.cards import COLOR_OF, COLORS, DISCARD_ALL, FACE_OF, WILD_DRAW_FOUR, Card, Color
from gameplay.engine.state import HAND_SIZE


@dataclass
class HiddenHand:
    cards: list[CardSet] = field(default_factory=list)  # what each card could be, oldest first
    chose: Color | None = None  # named with a wild, and not played since
    left: Color | None = None  # played away from

    def lacks(self, cards: CardSet) -> None:
        self.cards = [could_be & ~cards for could_be in self.cards]

    def remove(self, card: Card) -> bool:
        """Whether the card was thought possible."""
        for place, could_be in enumerate(self.cards):
            if could_be & COPIES[card]:
                del self.cards[place]
                return True
        del self.cards[-1:]
        return False


class Memory:
    """A fold of one seat's redacted events."""

    def __init__(self, *, seats: int, you: int | None, rules: Rules) -> None:
        self.hands = [HiddenHand() for _seat in range(seats)]
        self.discards: list[Card] = []
        self.color_before = self._color = COLORS[0]
        self.last_player: int | None = None
        self._you, self._rules = you, rules
        self._phase: str = Phase.TURN
        self._timed_out = False
        self._verdicts: Counter[tuple[int, bool]] = Counter()  # by seat, and whether it had bluffed
        self._answers: Counter[tuple[int, bool]] = Counter()  # by seat, and whether it challenged you

    @classmethod
    def of(cls, view: View, events: Iterable[Event]) -> Self:
        memory = cls(seats=len(view.counts), you=view.you, rules=view.rules)
        for event in events:
            memory.observe(event)
        return memory

    def bluff_rate(self, seat: int) -> float:
        """How readily the seat bluffs. The prior is weak, since a match holds few verdicts."""
        bluffs, honest = self._verdicts[seat, True], self._verdicts[seat, False]
        return (bluffs + 0.35) / (bluffs + honest + 0.5)

    def challenge_rate(self, seat: int) -> float:
        """How readily the seat challenges your Wild Draw Fours."""
        challenged, accepted = self._answers[seat, True], self._answers[seat, False]
        return (challenged + 0.4) / (challenged + accepted + 1)

    def observe(self, event: Event) -> None:
        hands = self.hands
        match event["kind"]:
            case "decision":
                self._phase, self._timed_out = event["phase"], False
                if self._phase == Phase.DRAWN:
                    hands[event["seat"]].cards[-1:] = [self._playable()]
            case "played":
                self._played(event["seat"], event["card"], event["color"], event.get("along", []))
            case "drew":
                self._drew(hands[event["seat"]], event["count"], on_turn=event["why"] == "turn")
            case "dealt":
                self._dealt(event["cards"])
            case "timed_out":
                self._timed_out = True
            case "reshuffled":
                del self.discards[:-1]
            case "accepted" if self.last_player == self._you and self.discards[-1:] == [WILD_DRAW_FOUR]:
                self._answers[event["seat"], False] += not self._timed_out
            case "challenged":
                self._challenged(event["seat"], event["target"], bluff=event["bluff"])
            case "swapped":
                seat, target = event["seat"], event["target"]
                hands[seat], hands[target] = hands[target], hands[seat]
            case "rotated":
                self.hands = hands[-event["direction"] :] + hands[: -event["direction"]]

    def _playable(self) -> CardSet:
        return playable_on(self.discards[-1], self._color)

    def _dealt(self, turned_up: list[Card]) -> None:
        self.hands = [HiddenHand([ANY_CARD] * HAND_SIZE) for _hand in self.hands]
        self.discards = turned_up[:]
        self._color = COLOR_OF[turned_up[-1]] or self._color

    def _played(self, seat: int, card: Card, color: Color, along: list[Card]) -> None:
        hand = self.hands[seat]
        # A card thought impossible means that its owner draws by choice, so their draws proved nothing.
        # Under forced play it is only the drawn card, going straight down.
        expected = [hand.remove(card) or self._rules.forced_play, *map(hand.remove, along)]
        if not all(expected):
            hand.cards = [ANY_CARD] * len(hand.cards)
        if FACE_OF[card] == DISCARD_ALL:
            hand.lacks(OF_COLOR[color])
        elif along:
            hand.lacks(SAME_FACE[card])
        if COLOR_OF[card] is None:
            hand.chose = color
        elif hand.chose == color:
            hand.chose = None
        if color != self._color and self._phase == Phase.TURN:
            hand.left = self._color
        elif hand.left == color:
            hand.left = None
        self.discards += [*along, card]
        self.last_player, self.color_before, self._color = seat, self._color, color

    def _drew(self, hand: HiddenHand, count: int, *, on_turn: bool) -> None:
        if not on_turn:
            hand.cards += [ANY_CARD] * count
            hand.left = None
            return
        playable = self._playable()
        finish_on_number = self._rules.number_finish
        if finish_on_number:
            playable &= ~DISCARD_ALLS  # one that would empty the hand cannot be played
        drawn = [ANY_CARD & ~playable] * count
        if not self._timed_out:
            hand.lacks(playable & NUMBER_CARDS if finish_on_number and len(hand.cards) == 1 else playable)
        elif drawn:
            drawn[-1] = ANY_CARD  # a time-out keeps it, playable or not
        hand.cards += drawn

    def _challenged(self, seat: int, target: int, *, bluff: bool) -> None:
        self._verdicts[target, bluff] += 1
        self._answers[seat, True] += target == self._you
        if not bluff:
            self.hands[target].lacks(OF_COLOR[self.color_before])
