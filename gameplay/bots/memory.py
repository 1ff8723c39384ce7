"""What an attentive player knows from watching the table."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from gameplay.bots.cardsets import CardSet, CardSets, sets_of
from gameplay.engine import Event, Phase, Rules, View
from gameplay.engine.cards import Card, Color
from gameplay.engine.decks.classic import CLASSIC
from gameplay.engine.effects import FACE_DOWN, move_cards

Tally = defaultdict[tuple[int, bool], int]


@dataclass
class HiddenHand:
    sets: CardSets
    recalls_faces: bool
    known: list[Card] = field(default_factory=list)  # seen as they came into it
    cards: list[CardSet] = field(default_factory=list)  # what each of the others could be, oldest first
    chose: Color | None = None  # named with a wild, and not played since
    left: Color | None = None  # played away from
    surprises: list[Card] = field(default_factory=list)  # just played, though thought impossible

    def lacks(self, cards: CardSet) -> None:
        self.cards = [could_be & ~cards for could_be in self.cards]

    def __len__(self) -> int:
        return len(self.known) + len(self.cards)

    def clear(self) -> None:
        self.known, self.cards, self.chose, self.left = [], [], None, None

    def extend(self, cards: Iterable[Card]) -> None:
        for card in cards:
            if self.recalls_faces and card != FACE_DOWN:
                self.known.append(card)
            else:
                self.cards.append(self.sets.any_card)

    def remove(self, card: Card) -> None:
        if card in self.known:
            self.known.remove(card)
            return
        copies = self.sets.copies[card]
        for place, could_be in enumerate(self.cards):
            if could_be & copies:
                del self.cards[place]
                return
        del self.cards[-1:]
        self.surprises.append(card)


class Memory:
    """Follows one seat's redacted events. The engine moves the cards, and this draws the conclusions."""

    def __init__(self, *, seats: int, you: int | None, rules: Rules) -> None:
        self.rules, self.sets = rules, sets_of(rules.deck)
        # The classic deck's weights were learnt with no memory of the cards that a hand is seen to take.
        self._recalls_faces = rules.deck is not CLASSIC
        self.hands = [HiddenHand(self.sets, self._recalls_faces) for _seat in range(seats)]
        self.discards: list[Card] = []
        self.underneath: Card | None = None  # what a Flip would uncover: the one that was played last
        self.color_before = self.color = next(iter(rules.deck.suits))
        self._you = you
        self._must_answer_you = False  # your card, which could be challenged, is on top
        self._phase: str = Phase.TURN
        self._timed_out = False
        self._saw_the_draw = False
        self._verdicts: Tally = defaultdict(int)  # by seat, and whether it had bluffed
        self._answers: Tally = defaultdict(int)  # by seat, and whether it challenged you

    @classmethod
    def of(cls, view: View, events: Iterable[Event]) -> Self:
        memory = cls(seats=len(view.counts), you=view.you, rules=view.rules)
        # With no events to go by, a colour of the side that is up stands in.
        memory.color_before = memory.color = view.side.suits[0].name
        for event in events:
            memory.observe(event)
        return memory

    def bluff_rate(self, seat: int) -> float:
        """How readily the seat bluffs. The prior is weak, since a match holds few verdicts."""
        bluffs, honest = self._verdicts[seat, True], self._verdicts[seat, False]
        return (bluffs + 0.35) / (bluffs + honest + 0.5)

    def challenge_rate(self, seat: int) -> float:
        """How readily the seat challenges you."""
        challenged, accepted = self._answers[seat, True], self._answers[seat, False]
        return (challenged + 0.4) / (challenged + accepted + 1)

    def observe(self, event: Event) -> None:
        if event["kind"] == "decision":
            self._phase, self._timed_out = event["phase"], False
            if self._phase == Phase.DRAWN and not self._saw_the_draw:
                self.hands[event["seat"]].cards[-1:] = [self._playable()]
            return
        color_before, discards_before = self.color, self.discards
        move_cards(self, event)
        match event["kind"]:
            case "played":
                self.color_before = color_before
                self._played(event["seat"], event["card"], with_others="along" in event)
            case "drew":
                self._saw_the_draw = self._recalls_faces and "cards" in event
                hand, unknown = self.hands[event["seat"]], 0 if self._saw_the_draw else event["count"]
                if event["why"] == "turn":
                    self._drew_on_turn(hand, unknown)
                else:
                    self._was_made_to_draw(hand, unknown, event["why"])
            case "flipped":
                self.underneath = discards_before[-1]
            case "reshuffled":
                self.underneath = None
            case "named" if not self.rules.deck.face_of[self.discards[-1]].roulette:
                self.hands[event["seat"]].chose = self.color
            case "timed_out":
                self._timed_out = True
            case "accepted" if self._must_answer_you:
                self._answers[event["seat"], False] += not self._timed_out
            case "challenged":
                # An arranged match may start after the card was played.
                self.color_before = event.get("color", self.color_before)
                self._challenged(event["seat"], event["target"], bluff=event["bluff"])

    def _playable(self) -> CardSet:
        return self.sets.playable_on(self.discards[-1], self.color)

    def _played(self, seat: int, card: Card, *, with_others: bool) -> None:
        hand, face, color = self.hands[seat], self.rules.deck.face_of[card], self.color
        # A card thought impossible means that its owner draws by choice, so their draws proved nothing.
        # Under forced play it is only the drawn card, going straight down.
        if hand.surprises and not (self.rules.forced_play and hand.surprises == [card]):
            hand.cards = [self.sets.any_card] * len(hand.cards)
        hand.surprises = []
        if face.sheds_color:
            hand.lacks(self.sets.of_color[color])
        elif with_others:
            hand.lacks(self.sets.same_face[card])
        if face.wild and not face.roulette:
            hand.chose = color
        elif hand.chose == color:
            hand.chose = None
        if color != self.color_before and self._phase == Phase.TURN:
            hand.left = self.color_before
        elif hand.left == color:
            hand.left = None
        self._must_answer_you = seat == self._you and face.challengeable

    def _drew_on_turn(self, hand: HiddenHand, count: int) -> None:
        sets, playable, held = self.sets, self._playable(), len(hand.cards) - count
        finish_on_number = self.rules.number_finish
        if finish_on_number:
            playable &= ~sets.shedders  # one that would empty the hand cannot be played
        drawn = [sets.any_card & ~playable] * count
        if not self._timed_out:
            hand.lacks(playable & sets.numbers if finish_on_number and held == 1 else playable)
        elif drawn:
            drawn[-1] = sets.any_card  # a time-out keeps it, playable or not
        hand.cards[held:] = drawn

    def _was_made_to_draw(self, hand: HiddenHand, count: int, why: str) -> None:
        sets, deck, held = self.sets, self.rules.deck, len(hand.cards) - count
        hand.left = None
        if why == "draw_color" and count:
            of_color = sets.of_color[self.color]
            hand.cards[held:] = [sets.any_card & ~of_color] * (count - 1) + [of_color]
        elif deck.stacks_upward and why.startswith("draw") and not self._timed_out:
            hand.lacks(sets.drawing_at_least[deck.face_of[self.discards[-1]].draws])
            hand.cards[held:] = [sets.any_card] * count

    def _challenged(self, seat: int, target: int, *, bluff: bool) -> None:
        self._verdicts[target, bluff] += 1
        self._answers[seat, True] += target == self._you
        if not bluff:
            self.hands[target].lacks(self.sets.of_color[self.color_before])
