"""Rebuilds a game from its stored events. The cards go where those say, whatever the rules are by now."""

from gameplay.engine.effects import add_to_penalty, move_cards
from gameplay.engine.events import Event
from gameplay.engine.rules import cards_in_play
from gameplay.engine.state import Exposure, Game, Phase

MOVES_ON = frozenset({"played", "kept", "accepted", "challenged", "named", "timed_out"})


def after(before: Game, at: int, events: list[Event]) -> Game:
    """Of the draw pile only the size is true."""
    game = before.copy()
    game.now = at
    for event in events:
        if game.exposures and (event["kind"] in MOVES_ON or event.get("why") == "turn"):
            game.exposures = {seat: Exposure(each.since, True) for seat, each in game.exposures.items()}
        if event["kind"] == "played":
            add_to_penalty(game, event["seat"], event["card"])
        hands_before = game.hands[:]
        move_cards(game, event)
        for seat in list(game.exposures):
            if game.hands[seat] is not hands_before[seat] or len(game.hands[seat]) != 1:
                del game.exposures[seat]
        _follow_the_turn(game, event)
    game.draw_pile = list(cards_in_play(game.rules)[sum(map(len, game.hands)) + len(game.discards) :])
    return game


def _follow_the_turn(game: Game, event: Event) -> None:
    match event["kind"]:
        case "played" | "jumped":
            game.called = False
        case "drew" if event["seat"] == game.turn and event["count"]:
            game.called = False
        case "reversed":
            game.direction = event["direction"]
        case "exposed":
            game.exposures[event["seat"]] = Exposure(game.now)
        case "caught":
            game.exposures.pop(event["target"], None)
        case "uno":
            game.called |= game.exposures.pop(event["seat"], None) is None
        case "decision":
            game.called &= event["seat"] == game.turn
            game.turn, game.phase = event["seat"], Phase(event["phase"])
            game.deadline, game.pending = event["deadline"] or game.clocks.match, event["count"]
            if game.phase is not Phase.PENALTY:
                game.challengeable, game.deflected, game.owes_color = None, None, False
            game.drawn = str(game.hands[game.turn][-1]) if game.phase is Phase.DRAWN else None
        case "finished":
            game.went_out += (event["seat"],)
        case "knocked_out":
            game.knocked_out += (event["seat"],)
        case "ended":
            game.went_out += (event["seat"],) if "seat" in event else ()
            game.phase, game.pending, game.challengeable, game.exposures = Phase.OVER, 0, None, {}
            game.deflected, game.owes_color = None, False


def before_the_deal(final: Game) -> Game:
    return Game(final.rules, final.clocks, b"", [[] for _hand in final.hands], [], [], final.color, turn=0)
