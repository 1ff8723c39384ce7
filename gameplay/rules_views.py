"""The rules, which are about the default deck, and a page for each other deck, drawn from its record."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from gameplay.engine.cards import Card, Deck, Face, Side, Suit
from gameplay.engine.decks import DECKS, DEFAULT_DECK
from gameplay.engine.rules import HOUSE_RULES, Rules, cards_in_play
from gameplay.lessons.hands import LESSONS
from gameplay.presets import PRESETS


class DeckInPath:
    """`no_mercy` is `no-mercy` in an address."""

    regex = "[a-z0-9-]+"

    def to_python(self, value: str) -> Deck:
        if deck := DECKS.get(value.replace("-", "_")):
            return deck
        raise ValueError(value)

    def to_url(self, name: str) -> str:
        return name.replace("_", "-")


class CardKind(NamedTuple):
    """The cards that bear one face."""

    face: Face
    example: Card
    copies: int


class SideListing(NamedTuple):
    title: str
    dark: bool
    colors: list[tuple[Suit, Card]]
    numbers: list[str]
    number_count: int
    kinds: list[CardKind]  # those with something to explain come first


def _kinds(side: Side) -> list[CardKind]:
    """Their examples take the colours in turn."""
    kinds = []
    for place, face in enumerate(face for face in side.faces if not face.added_by):
        cards = [card for card, _color, its in side.cards() if its is face]
        kinds.append(CardKind(face, cards[place % len(cards)], len(cards) * face.copies))
    return kinds


def _listing(deck: Deck, side: Side) -> SideListing:
    kinds, dark = _kinds(side), side is not deck.sides[0]
    numbers = [kind for kind in kinds if kind.face.number]
    listed = [kind for kind in kinds if kind.face.explained or not kind.face.number]
    return SideListing(
        title=_("The dark side") if dark else _("The light side") if deck.is_two_faced else _("The cards"),
        dark=dark,
        colors=[(suit, f"{suit.name}-{numbers[1].face.name}") for suit in side.suits],
        numbers=[kind.face.title for kind in numbers],
        number_count=sum(kind.copies for kind in numbers),
        kinds=sorted(listed, key=lambda kind: not kind.face.explained),
    )


def _showcase(deck: Deck) -> str:
    """Three of its new cards."""
    new = [kind.example for side in deck.sides for kind in _kinds(side) if kind.face.explained]
    return " ".join(new[-3:])


def _with_decks(request: HttpRequest, template: str, *more_cards: str) -> HttpResponse:
    decks = [(deck, _showcase(deck)) for deck in DECKS.values() if deck is not DEFAULT_DECK]
    pictures = " ".join([*(cards for _deck, cards in decks), *more_cards])
    return render(request, template, {"other_decks": decks, "pictures": pictures})


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return _with_decks(request, "rules.html")


@require_safe
def full_rules(request: HttpRequest) -> HttpResponse:
    return _with_decks(request, "rules/full.html", *(preset.cards for preset in PRESETS.values()))


@require_safe
def deck_rules(request: HttpRequest, deck: Deck) -> HttpResponse:
    if deck is DEFAULT_DECK:
        return redirect("rules")
    context = {
        "deck": deck,
        "size": len(cards_in_play(Rules.named([], deck))),
        "sides": [_listing(deck, side) for side in deck.sides],
        "showcase": _showcase(deck),
        "always": [HOUSE_RULES[name] for name in deck.always],
        "optional": [rule for name, rule in HOUSE_RULES.items() if name not in (*deck.always, *deck.never)],
        "has_lesson": any(lesson.deck is deck for lesson in LESSONS.values()),
        "with_teams": "teams" not in deck.never,
    }
    return render(request, "rules/deck.html", context)
