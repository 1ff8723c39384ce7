"""Rebuilds a game from its stored events. No rule is run, so a later rule fix cannot change an old match."""

from gameplay.engine import Event, Game, Phase
from gameplay.engine.cards import COLOR_OF, FACE_OF, WILD_DRAW_FOUR
from gameplay.engine.state import DrawFour, Exposure
from gameplay.engine.turn import PENALTIES

MOVES_ON = frozenset({"played", "kept", "accepted", "challenged", "timed_out"})


def after(before: Game, at: int, events: list[Event]) -> Game:
    """Of the draw pile only the size is true, and of a Wild Draw Four only that it may be challenged."""
    game = before.copy()
    game.now = at
    for event in events:
        if event["kind"] in MOVES_ON or event.get("why") == "turn":
            game.exposures = {seat: Exposure(each.since, True) for seat, each in game.exposures.items()}
        _move_cards(game, event)
        _mark(game, event)
    game.draw_pile = list(game.rules.deck[sum(map(len, game.hands)) + len(game.discards) :])
    return game


def _move_cards(game: Game, event: Event) -> None:
    hands = game.hands
    exposed_hands = {seat: hands[seat] for seat in game.exposures}
    match event["kind"]:
        case "dealt":
            game.hands, game.discards = [hand[:] for hand in event["hands"]], event["cards"][:]
            game.color = COLOR_OF[game.top] or game.color
        case "played":
            game.deflected = (
                game.penalty_card if game.pending and FACE_OF[event["card"]] not in PENALTIES else None
            )
            for card in (*event.get("along", ()), event["card"]):
                hands[event["seat"]].remove(card)
                game.discards.append(card)
            opens_chain = event["card"] == WILD_DRAW_FOUR and not (game.pending or game.rules.no_challenge)
            game.draw_four = DrawFour(event["seat"], bluff=False, color=game.color) if opens_chain else None
            game.color = event["color"]
        case "drew":
            hands[event["seat"]] += event["cards"]
        case "reshuffled":
            del game.discards[:-1]
        case "swapped":
            hands[event["seat"]], hands[event["target"]] = hands[event["target"]], hands[event["seat"]]
        case "rotated":
            game.hands = hands[-event["direction"] :] + hands[: -event["direction"]]
    for seat, hand in exposed_hands.items():
        if game.hands[seat] is not hand or len(hand) != 1:
            del game.exposures[seat]


def _mark(game: Game, event: Event) -> None:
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
            if not game.pending:
                game.draw_four = game.deflected = None
            game.drawn = game.hands[game.turn][-1] if game.phase is Phase.DRAWN else None
        case "ended":
            game.phase, game.pending, game.draw_four, game.exposures = Phase.OVER, 0, None, {}
            game.deflected = None


def before_the_deal(final: Game) -> Game:
    return Game(final.rules, final.clocks, b"", [], [], [], final.color, turn=0)
