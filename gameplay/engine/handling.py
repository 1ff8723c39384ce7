"""Moves the cards during one step, and notes each move as an event. turn.py says when."""

from gameplay.engine import effects, shuffle
from gameplay.engine.cards import Card, Color, turned_over, written
from gameplay.engine.events import Event
from gameplay.engine.state import Game


class Handling:
    def __init__(self, game: Game, now: int) -> None:
        self.game = game.copy()
        self.game.now = now
        self.deck = game.rules.deck
        self.events: list[Event] = []

    def _move_cards(self, event: Event) -> None:
        effects.move_cards(self.game, event)
        self.events.append(event)

    def _lay_down(self, laid: list[Card], named: Color | None) -> None:
        game, seat, top = self.game, self.game.turn, laid[-1]
        color = self.deck.color_of[top] or named or game.color
        played: Event = {"kind": "played", "seat": seat, "card": top, "color": color}
        if len(laid) > 1:
            played["along"] = laid[:-1]
        if game.drawn and self.deck.is_two_faced:
            played["drawn"] = True
        effects.add_to_penalty(game, seat, top)
        self._move_cards(played)
        self._hand_changed(seat)

    def _swap_hands(self, seat: int, target: int) -> None:
        self._move_cards({"kind": "swapped", "seat": seat, "target": target})
        self._hand_changed(target)

    def _rotate_hands(self) -> None:
        self._move_cards({"kind": "rotated", "direction": self.game.direction})
        self.game.exposures = {}

    def _flip(self) -> None:
        game = self.game
        [side] = [side for side in self.deck.sides if side is not self.deck.side_with(game.color)]
        game.draw_pile = [turned_over(card) for card in reversed(game.draw_pile)]
        discards = [turned_over(card) for card in reversed(game.discards)]
        flipped: Event = {"kind": "flipped", "seat": game.turn, "side": side.name, "card": str(discards[-1])}
        if color := self.deck.color_of[discards[-1]]:
            flipped["color"] = color
        hands = [written(map(turned_over, hand)) for hand in game.hands]
        self._move_cards(flipped | {"hands": hands, "cards": written(discards)})

    def _draw(self, seat: int, count: int, why: str) -> None:
        self._end_draw(seat, self._take(seat, count), why)

    def _draw_to_color(self, seat: int, why: str, *, then: int = 0) -> None:
        taken: list[Card] = []
        while one := self._take(seat, 1):
            taken += one
            if self.deck.color_of[one[0]] == self.game.color:
                break
        self._end_draw(seat, taken + self._take(seat, then), why)

    def _take(self, seat: int, count: int) -> list[Card]:
        game = self.game
        if self.deck.knock_out_at:
            count = min(count, self.deck.knock_out_at - len(game.hands[seat]))
        if len(game.draw_pile) < count and len(game.discards) > 1:
            game.shuffles += 1
            game.draw_pile += shuffle.shuffled(game.discards[:-1], game.seed, game.shuffles)
            del game.discards[:-1]
            self.events.append(
                {"kind": "reshuffled", "count": len(game.draw_pile), "cards": written(game.draw_pile)}
            )
        taken = game.draw_pile[:count]
        del game.draw_pile[:count]
        if taken:
            game.hands[seat] += taken
            self._hand_changed(seat)
        return taken

    def _end_draw(self, seat: int, taken: list[Card], why: str) -> None:
        game, hand = self.game, self.game.hands[seat]
        drew: Event = {"kind": "drew", "seat": seat, "count": len(taken), "cards": written(taken), "why": why}
        self.events.append(drew)
        if 0 < self.deck.knock_out_at <= len(hand):
            game.knocked_out += (seat,)
            game.drawn = None
            self._move_cards(self._placed("knocked_out", seat) | {"count": len(hand), "cards": written(hand)})

    def _placed(self, kind: str, seat: int) -> Event:
        place = self.game.place_of(seat)
        assert place
        return {"kind": kind, "seat": seat, "place": place}

    def _hand_changed(self, seat: int) -> None:
        self.game.exposures.pop(seat, None)
        if seat == self.game.turn:
            self.game.called = False
