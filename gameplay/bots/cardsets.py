"""Sets of cards as whole numbers, a bit for each card of a deck, so that counting them is nearly free."""

from collections.abc import Callable, Iterable
from functools import cache

from gameplay.engine import Rules
from gameplay.engine.cards import Card, Color, Deck, Face
from gameplay.engine.effects import FACE_DOWN

CardSet = int


class CardSets:
    def __init__(self, deck: Deck) -> None:
        self.copies: dict[Card, CardSet] = {FACE_DOWN: 0}
        self.any_card: CardSet = 0
        self.of_color = dict.fromkeys(deck.suits, 0)
        for card, face in deck.face_of.items():
            self.copies[card] = (2**face.copies - 1) << self.any_card.bit_length()
            self.any_card |= self.copies[card]
            if color := deck.color_of[card]:
                self.of_color[color] |= self.copies[card]

        def where(test: Callable[[Face], object]) -> CardSet:
            return sum(self.copies[card] for card, face in deck.face_of.items() if test(face))

        def worth_at_least(draws: int) -> CardSet:
            return where(lambda face: face.draws >= draws)

        self.wilds = where(lambda face: face.wild)
        self.numbers = where(lambda face: face.number)
        self.shedders = where(lambda face: face.sheds_color)
        self.flips = where(lambda face: face.flips)
        self.traders = where(lambda face: face.swaps or face.rotates)
        self.penalties = where(lambda face: face.draws or face.draws_to_color or face.roulette)
        self.skips = where(lambda face: face.skips or face.skips_all)
        self.same_face = {card: where({face}.__contains__) for card, face in deck.face_of.items()}
        self.drawing_at_least = list(
            map(worth_at_least, range(max(face.draws for face in deck.face_of.values()) + 2))
        )
        self._added = {
            face.added_by: self.same_face[card] for card, face in deck.face_of.items() if face.added_by
        }
        self._of_side = {
            color: sum(self.copies[card] for card, _color, _face in deck.side_with(color).cards())
            for color in deck.suits
        }

    def playable_on(self, top: Card, color: Color) -> CardSet:
        return self.wilds | self.of_color[color] | self.same_face[top]

    def count(self, hand: Iterable[Card], cards: CardSet) -> int:
        return sum(1 for card in hand if self.copies[card] & cards)

    def unseen(self, seen: Iterable[Card], rules: Rules, color: Color) -> CardSet:
        """Of the side with this colour. Once all have been seen, any may come back in a shuffle."""
        in_play = self._of_side[color]
        for rule, cards in self._added.items():
            in_play &= ~0 if getattr(rules, rule) else ~cards
        unseen = in_play
        for card in seen:
            copies = unseen & self.copies[card]
            unseen ^= copies & -copies
        return unseen or in_play


sets_of = cache(CardSets)
