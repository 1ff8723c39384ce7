"""Sets of cards as whole numbers, a bit for each card of a deck, so that counting them is nearly free."""

from collections.abc import Callable, Iterable
from functools import cache

from gameplay.engine import Rules
from gameplay.engine.cards import Card, Color, Deck, Face
from gameplay.engine.rules import cards_in_play

CardSet = int


class CardSets:
    def __init__(self, deck: Deck) -> None:
        self.copies: dict[Card, CardSet] = {}
        self.any_card: CardSet = 0
        self.of_color = dict.fromkeys(deck.suits, 0)
        for card, face in deck.face_of.items():
            self.copies[card] = (2**face.copies - 1) << self.any_card.bit_length()
            self.any_card |= self.copies[card]
            if color := deck.color_of[card]:
                self.of_color[color] |= self.copies[card]

        def where(test: Callable[[Face], bool]) -> CardSet:
            return sum(self.copies[card] for card, face in deck.face_of.items() if test(face))

        self.wilds = where(lambda face: face.wild)
        self.numbers = where(lambda face: face.number)
        self.shedders = where(lambda face: face.sheds_color)
        self.same_face = {card: where({face}.__contains__) for card, face in deck.face_of.items()}

    def playable_on(self, top: Card, color: Color) -> CardSet:
        return self.wilds | self.of_color[color] | self.same_face[top]

    def unseen(self, seen: Iterable[Card], rules: Rules) -> CardSet:
        unseen = sum(map(self.copies.__getitem__, set(cards_in_play(rules))))
        for card in seen:
            copies = unseen & self.copies[card]
            unseen ^= copies & -copies
        return unseen


sets_of = cache(CardSets)
