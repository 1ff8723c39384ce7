"""Judges a rule case with the engine of live play. docs/referee.md describes the format."""

from typing import Any

from economy import tariffs
from economy.settlement import payouts
from gameplay import engine
from gameplay.engine.cards import COLOR_OF, COLORS, EVERY_CARD, Card
from gameplay.engine.shuffle import SEED_BYTES
from gameplay.engine.steps import check_seat_count


class BadCase(ValueError):
    pass


def judge(case: object) -> dict[str, Any]:
    if not isinstance(case, dict):
        raise BadCase("a case is a JSON object")
    if not isinstance(case.get("name"), str):
        raise BadCase('"name" must be text')
    game, tariff, refused = _opening(case), _tariff(case), []
    for index, step in enumerate(_list(case.get("steps"), "steps")):
        if not isinstance(step, dict):
            raise BadCase(f"step {index} is not an object")
        at = _whole(step.get("at"), f'"at" of step {index}')
        game = engine.advance(game, at).game
        if step.get("do") != "tick":
            seat = _whole(step.get("seat"), f'"seat" of step {index}')
            try:
                game = engine.apply(game, seat, engine.parse_command(step), at).game
            except engine.Illegal:
                refused.append(index)
    verdict = {
        "name": case["name"],
        "refused": refused,
        "hands": game.hands,
        "top": game.top,
        "over": game.over,
    }
    return verdict | (_result(game, tariff) if game.over else _position(game))


def _position(game: engine.Game) -> dict[str, Any]:
    return {name: getattr(game, name) for name in ("color", "turn", "direction", "pending", "deadline")}


def _result(game: engine.Game, tariff: tariffs.Tariff) -> dict[str, Any]:
    placings = engine.placings(game.hands, game.rules)
    points, ranks = [each.points for each in placings], [each.rank for each in placings]
    scores = payouts.scores(
        points=points, ranks=ranks, teams=game.rules.teams, price=tariffs.Price(tariff.entry, tariff)
    )
    earned = engine.earnings(ranks=ranks, points=points)
    return {"points": points, "ranks": ranks, "scores": scores, "earned": earned}


def _opening(case: dict[str, Any]) -> engine.Game:
    rules, clocks = _rules(case.get("rules", [])), engine.Clocks()
    hands = [_cards(hand, "hands") for hand in _list(case.get("hands"), "hands")]
    try:
        check_seat_count(len(hands), rules)
    except ValueError as error:
        raise BadCase(str(error)) from None
    if not all(hands):
        raise BadCase("every hand needs a card")
    discards = _cards(case.get("discards", []), "discards") + _cards([case.get("top")], "top")
    color = case.get("color") or COLOR_OF[discards[-1]]
    if color not in COLORS:
        raise BadCase(f'"color" must be one of {", ".join(COLORS)}')
    turn, start = _whole(case.get("turn", 0), '"turn"'), _whole(case.get("start", 0), '"start"')
    if not 0 <= turn < len(hands):
        raise BadCase('"turn" is not a seat')
    if not 0 <= start < clocks.match:
        raise BadCase(f'"start" must be from 0 to {clocks.match - 1}')
    draw_pile = _cards(case.get("draw", []), "draw")
    game = engine.Game(rules, clocks, bytes(SEED_BYTES), hands, draw_pile, discards, color, turn, now=start)
    return engine.restart_decision(game).game


def _tariff(case: dict[str, Any]) -> tariffs.Tariff:
    # The first by default, so that a case keeps its answer when the prices change.
    number = _whole(case.get("tariff", 1), '"tariff"')
    if number not in tariffs.TARIFFS:
        raise BadCase(f'"tariff" must be from 1 to {max(tariffs.TARIFFS)}')
    return tariffs.TARIFFS[number]


def _rules(names: object) -> engine.Rules:
    for name in (listed := _list(names, "rules")):
        if name not in engine.Rules._fields:
            raise BadCase(f'"rules" may hold only {", ".join(engine.Rules._fields)}')
    return engine.Rules.named(listed)


def _cards(value: object, field: str) -> list[Card]:
    listed = _list(value, field)
    if len(listed) > len(EVERY_CARD):
        raise BadCase(f'"{field}" holds more than {len(EVERY_CARD)} cards')
    for card in listed:
        if not isinstance(card, str) or card not in COLOR_OF:
            raise BadCase(f'"{field}" holds {card!a:.40}, which is not a card')
    return listed


def _list(value: object, field: str) -> list[Any]:
    if not isinstance(value, list):
        raise BadCase(f'"{field}" must be a list')
    return value


def _whole(value: object, what: str) -> int:
    if type(value) is not int:
        raise BadCase(f"{what} must be a whole number")
    return value
