"""Judges a rule case with the engine of live play. docs/programs/referee.md describes the format."""

from collections.abc import Collection, Iterable
from typing import Any

from pydantic import ValidationError

from economy import tariffs
from economy.settlement import payouts
from gameplay import engine
from gameplay.engine import seating
from gameplay.engine.cards import Card, Color, Deck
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
            game = engine.apply(game, step.seat, engine.parse_command(command), step.at).game
        except engine.Illegal:
            _check_spelling(command, index, game.rules.deck)
            refused.append(index)
    verdict = {
        "name": case.name,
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


def _opening(case: _Case) -> engine.Game:
    _check_among("deck", [case.deck], DECKS)
    _check_among("rules", case.rules, engine.RULE_NAMES)
    deck, clocks, hands = DECKS[case.deck], engine.Clocks(), case.hands
    rules = engine.Rules.named(case.rules, deck)
    try:
        check_table(len(hands), rules)
    except ValueError as error:
        raise BadCase(str(error)) from None
    if seating.went_out(hands) is not None:
        raise BadCase("every hand needs a card")
    for hand in hands:
        _check_cards("hands", hand, deck)
    for field, cards in (("top", [case.top]), ("draw", case.draw), ("discards", case.discards)):
        _check_cards(field, cards, deck)
    color = case.color or deck.color_of[case.top] or ""
    _check_among("color", [color], deck.suits)
    if not 0 <= case.turn < len(hands):
        raise BadCase('"turn" is not a seat')
    if not 0 <= case.start < clocks.match:
        raise BadCase(f'"start" must be from 0 to {clocks.match - 1}')
    discards = [*case.discards, case.top]
    game = engine.Game(
        rules, clocks, bytes(SEED_BYTES), hands, case.draw, discards, color, case.turn, now=case.start
    )
    return engine.restart_decision(game).game


def _check_among(field: str, values: Iterable[object], known: Collection[object]) -> None:
    if any(value not in known for value in values):
        raise BadCase(f'"{field}" may hold only {", ".join(map(str, known))}')


def _check_cards(field: str, cards: list[Card], deck: Deck) -> None:
    if len(cards) > (most := sum(face.copies for face in deck.face_of.values())):
        raise BadCase(f'"{field}" holds more than {most} cards')
    for card in cards:
        if card not in deck.face_of:
            raise BadCase(f'"{field}" holds {quote(card)}, which is not a card')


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
