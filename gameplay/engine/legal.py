"""Which commands a seat may give, and why the others are refused."""

from gameplay.engine import cards
from gameplay.engine.cards import COLOR_OF, COLORS, FACE_OF, Card
from gameplay.engine.commands import ACCEPT, CHALLENGE, DRAW, KEEP, UNO, Command, Illegal
from gameplay.engine.state import Game, Phase


def legal_moves(game: Game, seat: int, now: int) -> tuple[Command, ...]:
    if game.over or (seat != game.turn and not game.exposures):
        return ()
    moves: list[Command] = []
    if seat == game.turn:
        for card in cards.in_order(set(game.hands[seat])):
            if objection_to(game, card) is None:
                moves += ways_to_play(game, seat, card)
        moves += alternatives(game)
    if game.is_exposed(seat, now) or (_may_call_first(game, seat) and not game.called):
        moves.append(UNO)
    moves += [
        Command("catch", target=other) for other in game.exposures if _may_catch(game, seat, other, now)
    ]
    return tuple(moves)


def checked(game: Game, seat: int, command: Command, now: int) -> Command:
    """The command as `legal_moves` lists it. Raises Illegal."""
    if game.over:
        raise Illegal("match_over")
    if not 0 <= seat < len(game.hands):
        raise Illegal("not_seated")
    if command.do == "uno":
        if not (game.is_exposed(seat, now) or _may_call_first(game, seat)):
            raise Illegal("cannot_call")
        return UNO
    if command.do == "catch":
        if command.target is None or not _may_catch(game, seat, command.target, now):
            raise Illegal("cannot_catch")
        return Command("catch", target=command.target)
    if seat != game.turn:
        raise Illegal("not_your_turn")
    if command.do == "play":
        return _checked_play(game, seat, command)
    if Command(command.do) not in alternatives(game):
        raise Illegal(f"cannot_{command.do}")
    return Command(command.do)


def objection_to(game: Game, card: Card) -> str | None:
    """Why the seat on turn may not play this card of its hand."""
    if game.phase is Phase.PENALTY:
        return None if game.rules.stacking and FACE_OF[card] == FACE_OF[game.top] else "penalty_owed"
    if game.phase is Phase.DRAWN:
        return None if card == game.drawn else "only_drawn_card"
    return None if cards.matches(card, game.top, game.color) else "no_match"


def ways_to_play(game: Game, seat: int, card: Card) -> list[Command]:
    if len(game.hands[seat]) > 1:
        if COLOR_OF[card] is None:
            return [Command("play", card, color) for color in COLORS]
        if game.rules.seven_zero and FACE_OF[card] == "7":
            return [Command("play", card, target=other) for other in range(len(game.hands)) if other != seat]
    return [Command("play", card)]


def alternatives(game: Game) -> tuple[Command, ...]:
    """What the seat on turn may do instead of playing."""
    if game.phase is Phase.PENALTY:
        return (ACCEPT, CHALLENGE) if game.draw_four else (ACCEPT,)
    if game.phase is Phase.DRAWN:
        return () if game.rules.forced_play else (KEEP,)
    return (DRAW,)


def _checked_play(game: Game, seat: int, command: Command) -> Command:
    if command.card is None or command.card not in game.hands[seat]:
        raise Illegal("not_in_hand")
    if reason := objection_to(game, command.card):
        raise Illegal(reason)
    ways = ways_to_play(game, seat, command.card)
    if len(ways) == 1 and command.target is None:
        return ways[0]
    for way in ways:
        if way.color in (None, command.color) and way.target in (None, command.target):
            return way
    raise Illegal("needs_color" if ways[0].color else "needs_target")


def _may_call_first(game: Game, seat: int) -> bool:
    return seat == game.turn and len(game.hands[seat]) == 2


def _may_catch(game: Game, seat: int, target: int, now: int) -> bool:
    return game.is_exposed(target, now) and not game.rules.are_partners(seat, target)
