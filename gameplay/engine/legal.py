"""Which commands a seat may give, and why the others are refused."""

from collections.abc import Sequence

from gameplay.engine import seating
from gameplay.engine.cards import Card, Deck
from gameplay.engine.commands import ACCEPT, CHALLENGE, DRAW, KEEP, UNO, Command, Illegal
from gameplay.engine.state import Game, Phase


def legal_moves(game: Game, seat: int, now: int) -> tuple[Command, ...]:
    if game.over or not (seat == game.turn or game.exposures or game.rules.jump_in):
        return ()
    moves: list[Command] = []
    if seat == game.turn:
        for card in game.rules.deck.in_order(set(game.hands[seat])):
            if objection_to(game, card) is None:
                moves += ways_to_play(game, seat, card)
        moves += alternatives(game)
    elif may_jump_in(game, seat):
        moves += ways_to_play(game, seat, game.top)
    if game.is_exposed(seat, now) or (_may_call_first(game, seat) and not game.called):
        moves.append(UNO)
    moves += [Command("catch", target=other) for other in game.exposures if may_catch(game, seat, other, now)]
    return tuple(moves)


def checked(game: Game, seat: int, command: Command, now: int) -> Command:
    """The command as `legal_moves` lists it, and with its call if that counts. Raises Illegal."""
    if game.over:
        raise Illegal("match_over")
    if not 0 <= seat < len(game.hands):
        raise Illegal("not_seated")
    if command.do == "uno":
        if not (game.is_exposed(seat, now) or _may_call_first(game, seat)):
            raise Illegal("cannot_call")
        return UNO
    if command.do == "catch":
        if command.target is None or not may_catch(game, seat, command.target, now):
            raise Illegal("cannot_catch")
        return Command("catch", target=command.target)
    if seat != game.turn and not (command.card == game.top and may_jump_in(game, seat)):
        raise Illegal("not_your_turn")
    if command.do == "play":
        return _checked_play(game, seat, command)
    if command.do == "accept" and game.phase is Phase.COLOR:
        if command not in alternatives(game):
            raise Illegal("needs_color")
        return command
    if Command(command.do) not in alternatives(game):
        raise Illegal(f"cannot_{command.do}")
    return Command(command.do)


def objection_to(game: Game, card: Card) -> str | None:
    """Why the seat on turn may not play this card of its hand."""
    if game.phase is Phase.DRAWN:
        return None if card == game.drawn else "only_drawn_card"
    if game.phase is Phase.COLOR:
        return "color_first"
    if game.owes_color:
        return "penalty_owed"
    if game.pending:
        if not _answers_penalty(game, card):
            return "penalty_owed"
    elif not game.rules.deck.matches(card, game.top, game.color):
        return "no_match"
    return "needs_number" if _is_barred_finish(game, game.turn, card) else None


def may_jump_in(game: Game, seat: int) -> bool:
    """Out of turn, with the twin of the top card."""
    return (
        game.rules.jump_in
        and game.phase is Phase.TURN
        and seat != game.turn
        and not game.rules.deck.face_of[game.top].wild
        and game.top in game.hands[seat]
        and not _is_barred_finish(game, seat, game.top)
    )


def ways_to_play(game: Game, seat: int, card: Card) -> list[Command]:
    deck, hand = game.rules.deck, game.hands[seat]
    ways = _choices(game, seat, Command("play", card), left=len(hand) - 1)
    if game.rules.same_number and deck.face_of[card].number and seat == game.turn and game.drawn is None:
        equals = _equals(deck, hand, card)
        for last in deck.in_order(set(equals)):
            ways += _choices(game, seat, Command("play", card, last=last), left=len(hand) - 1 - len(equals))
    return ways


def laid_down(deck: Deck, hand: Sequence[Card], card: Card, last: Card | None = None) -> list[Card]:
    """The cards that a play takes from the hand, in the order in which they reach the pile."""
    if last:
        return [card, *deck.in_order(_without(_equals(deck, hand, card), last)), last]
    if deck.face_of[card].sheds_color:
        of_color = [each for each in _without(hand, card) if deck.color_of[each] == deck.color_of[card]]
        return [*deck.in_order(of_color), card]
    return [card]


def cards_left(deck: Deck, hand: Sequence[Card], card: Card, last: Card | None = None) -> int:
    return len(hand) - len(laid_down(deck, hand, card, last))


def alternatives(game: Game) -> tuple[Command, ...]:
    """What the seat on turn may do instead of playing."""
    if game.phase is Phase.PENALTY:
        return (ACCEPT, CHALLENGE) if game.challengeable else (ACCEPT,)
    if game.phase is Phase.DRAWN:
        return () if game.rules.forced_play else (KEEP,)
    if game.phase is Phase.COLOR:
        return tuple(Command("accept", color=color) for color in game.rules.deck.colors_beside(game.color))
    return (DRAW,)


def _answers_penalty(game: Game, card: Card) -> bool:
    rules, deck = game.rules, game.rules.deck
    face, owed_for = deck.face_of[card], deck.face_of[game.penalty_card]
    if deck.stacks_upward:
        return face.draws >= owed_for.draws
    if not face.draws:
        return rules.deflect and (face.skips or face.reverses) and deck.matches(card, game.top, game.color)
    if face is owed_for:
        return rules.stacking or rules.mixed_stacking
    return rules.mixed_stacking and face.wild and not owed_for.wild


def _is_barred_finish(game: Game, seat: int, card: Card) -> bool:
    deck = game.rules.deck
    return game.rules.number_finish and not (
        deck.face_of[card].number or cards_left(deck, game.hands[seat], card)
    )


def _choices(game: Game, seat: int, play: Command, *, left: int) -> list[Command]:
    """The play with each colour or target that it could name."""
    assert play.card
    deck = game.rules.deck
    face = deck.face_of[play.card]
    if face.wild and not face.roulette and (left or face.draws_to_color or _goes_on_without_one(game)):
        return [Command("play", play.card, color) for color in deck.colors_beside(game.color)]
    if left and face.swaps and game.rules.seven_zero:
        return [play._replace(target=other) for other in seating.still_in(game.hands) if other != seat]
    return [play]


def _goes_on_without_one(game: Game) -> bool:
    return game.rules.play_on and not seating.is_duel(game.hands)


def _equals(deck: Deck, hand: Sequence[Card], card: Card) -> list[Card]:
    return [each for each in _without(hand, card) if deck.face_of[each] is deck.face_of[card]]


def _without(hand: Sequence[Card], card: Card) -> list[Card]:
    rest = list(hand)
    rest.remove(card)
    return rest


def _checked_play(game: Game, seat: int, command: Command) -> Command:
    hand, card = game.hands[seat], command.card
    if card is None or card not in hand:
        raise Illegal("not_in_hand")
    if seat == game.turn and (reason := objection_to(game, card)):
        raise Illegal(reason)
    ways = [way for way in ways_to_play(game, seat, card) if way.last == command.last]
    if not ways:
        raise Illegal("not_together")
    way = _meant(ways, command)
    return (
        way._replace(uno=True)
        if command.uno and cards_left(game.rules.deck, hand, card, way.last) == 1
        else way
    )


def _meant(ways: list[Command], command: Command) -> Command:
    if len(ways) == 1 and command.target is None:
        return ways[0]
    for way in ways:
        if way.color in (None, command.color) and way.target in (None, command.target):
            return way
    raise Illegal("needs_color" if ways[0].color else "needs_target")


def _may_call_first(game: Game, seat: int) -> bool:
    return seat == game.turn and len(game.hands[seat]) == 2 and game.phase is not Phase.COLOR


def may_catch(game: Game, seat: int, target: int, now: int) -> bool:
    return (
        game.is_exposed(target, now) and bool(game.hands[seat]) and not game.rules.are_partners(seat, target)
    )
