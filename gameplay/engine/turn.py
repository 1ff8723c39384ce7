"""What each legal command does."""

from gameplay.engine import legal, seating
from gameplay.engine.cards import Card, Color, Face
from gameplay.engine.commands import DECISIONS, Command
from gameplay.engine.events import Event
from gameplay.engine.handling import Handling
from gameplay.engine.rules import Rules
from gameplay.engine.state import Challengeable, Exposure, Phase, TurnCount

WRONG_CHALLENGE_EXTRA, CATCH_PENALTY = 2, 2
# A match with no time limit ends after either.
MOST_TURNS, MOST_TURNS_IN_VAIN = 2000, 50


def bluff_penalty(rules: Rules) -> int:
    return 4 if rules.bluff_four else 2


class Turn(Handling):
    """One step being worked out on a copy of the game."""

    def obey(self, seat: int, command: Command) -> None:
        """Whoever decides has the turn from then on. Who may decide is for `legal` to say."""
        if command.do in DECISIONS:
            self._play_goes_on()
            if seat != self.game.turn:
                self.events.append({"kind": "jumped", "seat": seat, "target": self.game.turn})
                self._give_turn_to(seat)
        match command:
            case Command("play", str(card)):
                self._play(card, command)
            case Command("draw"):
                self._draw_for_turn()
            case Command("keep"):
                self._keep()
            case Command("accept", color=str(color)):
                self._name(color)
            case Command("accept"):
                self._accept()
            case Command("challenge") if self.game.challengeable:
                self._challenge(self.game.challengeable)
            case Command("uno"):
                self._call(seat)
            case Command("catch", target=int(target)):
                self.events.append({"kind": "caught", "seat": seat, "target": target})
                del self.game.exposures[target]
                self._draw(target, CATCH_PENALTY, "caught")

    def time_out(self) -> None:
        game = self.game
        self._play_goes_on()
        self.events.append({"kind": "timed_out", "seat": game.turn})
        if game.phase is Phase.PENALTY:
            self._accept()
        elif game.phase is Phase.COLOR:
            self._name(self._color_most_held())
        elif game.phase is Phase.TURN:
            card = self._draw_playable()
            if card and game.rules.forced_play:
                self._play_for_owner(card)
            else:
                self._pass_turn()
        elif game.drawn and game.rules.forced_play:
            self._play_for_owner(game.drawn)
        else:
            self._keep()

    def end(self, by_last_card_of: int | None = None) -> None:
        game = self.game
        if (game.pending or game.owes_color) and self.deck.collects_at_the_end:
            self._draw_pending()
        self._clear_penalty()
        game.phase, game.drawn, game.called, game.exposures = Phase.OVER, None, False, {}
        ended: Event = {"kind": "ended"}
        if by_last_card_of is not None:
            ended["seat"] = by_last_card_of
        self.events.append(ended)

    def ask(self, phase: Phase, deadline: int | None = None) -> None:
        """Puts a new choice to the seat on turn."""
        game = self.game
        if game.clocks.endless and phase in (Phase.TURN, Phase.PENALTY) and self._count_turn_and_give_up():
            self.end()
            return
        game.phase = phase
        game.decision += 1
        self.set_deadline(deadline or game.clocks.deadline(game.now, game.turn))

    def set_deadline(self, deadline: int) -> None:
        game = self.game
        game.deadline = deadline
        phase = game.phase.value
        self.events.append(
            {
                "kind": "decision",
                "seat": game.turn,
                "phase": phase,
                "deadline": game.clocks.shown(deadline, game.turn),
                "count": game.pending,
            }
        )

    def _count_turn_and_give_up(self) -> bool:
        game = self.game
        before, sizes = game.turns, [len(hand) for hand in game.hands]
        if before is None:
            game.turns = TurnCount(0, 0, sizes)
        else:
            game.turns = TurnCount(
                before.total + 1, before.in_vain + 1 if sizes == before.sizes else 0, sizes
            )
        return game.turns.total >= MOST_TURNS or game.turns.in_vain >= MOST_TURNS_IN_VAIN

    def _play(self, card: Card, command: Command) -> None:
        game, seat = self.game, self.game.turn
        if command.uno:
            self._call(seat)
        hand, face, called = game.hands[seat], self.deck.face_of[card], game.called
        self._lay_down(legal.laid_down(self.deck, hand, card, command.last), command.color)
        if game.deflected:
            self._deflect(face)
        elif face.flips:
            self._flip()
        if not hand:
            game.went_out += (seat,)
            if game.is_decided:
                self._move_on()
                self.end(by_last_card_of=seat)
                return
            self.events.append(self._placed("finished", seat))
        elif command.target is not None:
            self._swap_hands(seat, command.target)
        elif face.rotates and game.rules.seven_zero:
            self._rotate_hands()
        elif len(hand) == 1 and not called:
            game.exposures[seat] = Exposure(game.now)
            self.events.append({"kind": "exposed", "seat": seat})
        if game.pending or game.owes_color:
            self._pass_penalty(face)
        else:
            self._pass_turn_after(face)

    def _deflect(self, face: Face) -> None:
        game = self.game
        if face.reverses:
            self._reverse()
        target = game.seat_after(game.turn)
        self.events.append({"kind": "deflected", "seat": game.turn, "target": target, "count": game.pending})

    def _reverse(self) -> None:
        self.game.direction = -self.game.direction
        self.events.append({"kind": "reversed", "direction": self.game.direction})

    def _is_one_of_two(self) -> bool:
        """Whether a Reverse comes back to the seat on turn."""
        hands = self.game.hands
        return seating.is_duel(hands) and bool(hands[self.game.turn])

    def _pass_turn_after(self, face: Face) -> None:
        game = self.game
        if face.reverses:
            self._reverse()
        if face.skips or (face.reverses and self._is_one_of_two()):
            self._move_on()
            self.events.append({"kind": "skipped", "seat": game.turn})
        if face.roulette:
            self._move_on()
            self.ask(Phase.COLOR)
        elif face.flips and self.deck.face_of[game.top].wild:
            self._give_turn_to(game.turn)
            self.ask(Phase.COLOR)
        elif face.skips_all and game.hands[game.turn]:
            self.events.append({"kind": "skipped_all", "seat": game.turn})
            self._give_turn_to(game.turn)
            self.ask(Phase.TURN)
        else:
            self._pass_turn()

    def _pass_penalty(self, face: Face) -> None:
        game = self.game
        if turns_it_round := face.draws and face.reverses:
            self._reverse()
        falls_on_own_player = turns_it_round and self._is_one_of_two()
        self._give_turn_to(game.turn if falls_on_own_player else game.seat_after(game.turn))
        game.phase = Phase.PENALTY
        if game.challengeable or any(
            legal.objection_to(game, card) is None for card in game.hands[game.turn]
        ):
            self.ask(Phase.PENALTY)
        else:
            self._draw_pending()
            self._pass_turn()

    def _draw_for_turn(self) -> None:
        game = self.game
        card = self._draw_playable()
        if card is None:
            self._pass_turn()
        elif game.rules.forced_play and len(legal.ways_to_play(game, game.turn, card)) == 1:
            self._play_for_owner(card)
        else:
            self.ask(
                Phase.DRAWN, min(max(game.deadline, game.now + game.clocks.after_draw), game.clocks.match)
            )

    def _draw_playable(self) -> Card | None:
        """A turn's draw. Returns the drawn card if it may be played."""
        game = self.game
        taken: list[Card] = []
        while game.drawn is None and (one := self._take(game.turn, 1)):
            taken += one
            if legal.objection_to(game, one[0]) is None:
                game.drawn = str(one[0])
            elif not game.rules.draw_to_match:
                break
        self._end_draw(game.turn, taken, "turn")
        return game.drawn

    def _play_for_owner(self, card: Card) -> None:
        game = self.game
        hand = game.hands[game.turn]
        if legal.cards_left(self.deck, hand, card) == 1:
            self._call(game.turn)
        wished = Command("play", card, self._color_most_held(), game.seat_after(game.turn))
        ways = legal.ways_to_play(game, game.turn, card)
        fitting = (way for way in ways if way.color == wished.color or way.target == wished.target)
        self._play(card, next(fitting, ways[0]))

    def _color_most_held(self) -> Color:
        game = self.game
        held = [self.deck.color_of[each] for each in game.hands[game.turn]]
        return max(self.deck.colors_beside(game.color), key=held.count)

    def _name(self, color: Color) -> None:
        game = self.game
        self._move_cards({"kind": "named", "seat": game.turn, "color": color})
        if self.deck.face_of[game.top].roulette:
            self._draw_to_color(game.turn, "roulette")
        self._pass_turn()

    def _keep(self) -> None:
        self.events.append({"kind": "kept", "seat": self.game.turn})
        self._pass_turn()

    def _accept(self) -> None:
        self.events.append({"kind": "accepted", "seat": self.game.turn})
        self._draw_pending()
        self._pass_turn()

    def _challenge(self, play: Challengeable) -> None:
        game = self.game
        verdict: Event = {"kind": "challenged", "seat": game.turn, "target": play.seat}
        self.events.append(verdict | {"bluff": play.bluff, "color": play.color})
        if play.bluff:
            loser, why, count, extra = play.seat, "bluff", bluff_penalty(game.rules), 0
        else:
            loser, why, count, extra = game.turn, "challenge", game.pending, WRONG_CHALLENGE_EXTRA
        if game.owes_color:
            self._draw_to_color(loser, why, then=extra)
        else:
            self._draw(loser, count + extra, why)
        self._clear_penalty()
        if play.bluff:
            self.ask(Phase.TURN)
        else:
            self._pass_turn()

    def _call(self, seat: int) -> None:
        game = self.game
        if game.exposures.pop(seat, None) is None:
            if game.called:
                return
            game.called = True
        self.events.append({"kind": "uno", "seat": seat})

    def _draw_pending(self) -> None:
        game = self.game
        if game.owes_color:
            self._draw_to_color(game.turn, "draw_color")
        else:
            self._draw(game.turn, game.pending, f"draw{self.deck.face_of[game.penalty_card].draws}")
        self._clear_penalty()

    def _clear_penalty(self) -> None:
        game = self.game
        game.pending, game.owes_color, game.challengeable, game.deflected = 0, False, None, None

    def _play_goes_on(self) -> None:
        game = self.game
        game.exposures = {
            seat: Exposure(exposure.since, play_went_on=True)
            for seat, exposure in game.exposures.items()
            if game.is_exposed(seat, game.now)
        }

    def _move_on(self) -> None:
        self._give_turn_to(self.game.seat_after(self.game.turn))

    def _give_turn_to(self, seat: int) -> None:
        game = self.game
        game.turn, game.drawn, game.called = seat, None, False

    def _pass_turn(self) -> None:
        self._move_on()
        if self.game.knocked_out and self.game.is_decided:
            self.end()
        else:
            self.ask(Phase.TURN)
