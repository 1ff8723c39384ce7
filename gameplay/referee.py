"""Judges a rule case with the engine of live play. docs/programs/referee.md describes the format."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import ValidationError

from economy import tariffs
from economy.settlement import payouts
from gameplay import engine
from gameplay.engine.cards import Card, Color, Deck, Side, two_faced
from gameplay.engine.commands import DECISIONS, SHOUTS
from gameplay.engine.decks import DECKS, DEFAULT_DECK
from gameplay.engine.shuffle import SEED_BYTES
from gameplay.engine.steps import check_table
from gameplay.json_input import StrictModel, cause_of, quote


class BadCase(ValueError):
    pass


class _CaseStep(StrictModel, extra="allow"):
    """The rest is the command, which the engine judges however senseless it is."""

    at: int
    seat: int | None = None


class _Case(StrictModel):
    name: str
    hands: list[list[Card]]
    top: Card
    steps: list[_CaseStep]
    deck: str = DEFAULT_DECK.name
    side: str | None = None
    rules: list[str] = []
    color: Color | None = None
    draw: list[Card] = []
    discards: list[Card] = []
    # The first by default, so that a case keeps its answer when the prices change.
    tariff: int = 1
    turn: int = 0
    start: int = 0


def judge(written: object) -> dict[str, Any]:
    if not isinstance(written, dict):
        raise BadCase("a case is a JSON object")
    try:
        case = _Case.model_validate(written)
    except ValidationError as error:
        raise BadCase(cause_of(error)) from None
    _check_among("tariff", [case.tariff], tariffs.TARIFFS)
    game, tariff, refused = _opening(case), tariffs.TARIFFS[case.tariff], []
    for index, step in enumerate(case.steps):
        while not game.over and game.deadline <= step.at:
            game = engine.expire(game).game
        command = step.model_extra or {}
        if command.get("do") == "tick":
            continue
        if step.seat is None:
            raise BadCase(f'"steps[{index}].seat" is missing')
        try:
            game = engine.apply(
                game, step.seat, engine.parse_command(command, [game.rules.deck]), step.at
            ).game
        except engine.Illegal:
            _check_spelling(command, index, game.rules.deck)
            refused.append(index)
    verdict = {
        "name": case.name,
        "refused": refused,
        "hands": [list(map(str, hand)) for hand in game.hands],
        "top": game.top,
        "over": game.over,
    }
    return verdict | (_result(game, tariff) if game.over else _position(game))


def _position(game: engine.Game) -> dict[str, Any]:
    view = engine.view_for(game, None, game.now)
    names = ("color", "turn", "direction", "pending", "deadline", "phase", "out")
    return {name: getattr(view, name) for name in names} | ({"side": view.side.name} if view.backs else {})


def _result(game: engine.Game, tariff: tariffs.Tariff) -> dict[str, Any]:
    placings = engine.placings(game)
    points, ranks = [each.points for each in placings], [each.rank for each in placings]
    scores = payouts.scores(
        points=points, ranks=ranks, teams=game.rules.teams, price=tariffs.Price(tariff.entry, tariff)
    )
    earned = engine.earnings(ranks=ranks, points=points)
    return {"points": points, "ranks": ranks, "scores": scores, "earned": earned}


def _opening(case: _Case) -> engine.Game:
    _check_among("deck", [case.deck], DECKS)
    _check_among("rules", case.rules, engine.RULE_NAMES)
    deck, clocks = _with_every_symbol(DECKS[case.deck]), engine.Clocks()
    rules = engine.Rules.named(case.rules, deck)
    try:
        check_table(len(case.hands), rules)
    except ValueError as error:
        raise BadCase(str(error)) from None
    if not all(case.hands):
        raise BadCase("every hand needs a card")
    side = _side(case, deck)
    hands = [_cards("hands", hand, deck, side) for hand in case.hands]
    top, draw = _cards("top", [case.top], deck, side), _cards("draw", case.draw, deck, side)
    discards = _cards("discards", case.discards, deck, side) + top
    if 0 < deck.knock_out_at <= max(map(len, hands)):
        raise BadCase(f"a hand of {deck.knock_out_at} cards would be out")
    color = case.color or deck.color_of[top[0]] or ""
    _check_among("color", [color], [suit.name for suit in side.suits])
    if not 0 <= case.turn < len(hands):
        raise BadCase('"turn" is not a seat')
    if not 0 <= case.start < clocks.match:
        raise BadCase(f'"start" must be from 0 to {clocks.match - 1}')
    game = engine.Game(
        rules, clocks, bytes(SEED_BYTES), hands, draw, discards, color, case.turn, now=case.start
    )
    return engine.restart_decision(game).game


def _check_among(field: str, values: Iterable[object], known: Collection[object]) -> None:
    if any(value not in known for value in values):
        raise BadCase(f'"{field}" may hold only {", ".join(map(str, known))}')


@cache
def _with_every_symbol(deck: Deck) -> Deck:
    """A case need not keep to the box: it may put any of the deck's symbols on any of its colours."""
    symbols = [face for side in deck.sides for face in side.faces if not face.wild]
    sides = [side._replace(faces=tuple(dict.fromkeys([*side.faces, *symbols]))) for side in deck.sides]
    return replace(deck, sides=tuple(sides))


def _side(case: _Case, deck: Deck) -> Side:
    if case.side is None:
        return deck.sides[0]
    if not deck.is_two_faced:
        raise BadCase('"side" is only for a deck whose cards have two faces')
    sides = {side.name: side for side in deck.sides}
    _check_among("side", [case.side], sides)
    return sides[case.side]


def _cards(field: str, written: list[str], deck: Deck, up: Side) -> list[Card]:
    """Two faces are written in the order of the deck's sides, whichever is up."""
    sides = [{card: face.copies for card, _color, face in side.cards()} for side in deck.sides]
    if len(written) > (most := sum(sides[0].values())):
        raise BadCase(f'"{field}" holds more than {most} cards')
    cards = []
    for text in written:
        faces = text.split("/")
        if len(faces) != len(sides) or not all(map(dict.__contains__, sides, faces)):
            form = f" written {'/'.join(side.name for side in deck.sides)}" if deck.is_two_faced else ""
            raise BadCase(f'"{field}" holds {quote(text)}, which is not a card{form}')
        face = faces.pop(deck.sides.index(up))
        cards.append(two_faced(face, *faces) if faces else face)
    return cards


def _check_spelling(command: dict[str, Any], index: int, deck: Deck) -> None:
    """A slip of the pen must not pass for the rules' verdict."""
    names = {
        "do": {*DECISIONS, *SHOUTS, "tick"},
        "card": deck.face_of,
        "last": deck.face_of,
        "color": deck.suits,
    }
    for field, known in names.items():
        word = str(command.get(field))
        if word not in known and (meant := word.strip().lower()) in known:
            raise BadCase(f'"steps[{index}].{field}" is {quote(word)}, which must be spelled "{meant}"')
