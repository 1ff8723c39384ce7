"""A moment, as its templates draw it."""

from typing import NamedTuple

from gameplay.coach import words
from gameplay.coach.judging import Moment
from gameplay.engine import Command, Phase, View, seating
from gameplay.engine.cards import Card, Color
from gameplay.matches.table_view import Lineup, Player
from gameplay.table import extras, names


class Other(NamedTuple):
    player: Player
    cards: int
    is_next: bool
    is_partner: bool


class Held(NamedTuple):
    card: Card
    name: str
    mark: str  # played, advised or nothing


class MomentPicture(NamedTuple):
    moment: Moment
    played: str
    advised: str
    why: str
    others: list[Other]  # in the order of play
    hand: list[Held]
    drawn: str
    top: str
    named: Color | None  # for a wild on top
    dark: bool


def of(moment: Moment, lineup: Lineup) -> MomentPicture:
    view = moment.view
    is_named = view.rules.deck.face_of[view.top].wild and view.phase is not Phase.COLOR
    return MomentPicture(
        moment,
        words.of_move(moment.played, lineup),
        words.of_move(moment.advised, lineup),
        words.of_why(moment.why, lineup),
        _others(view, lineup),
        _hand(view, moment.played, moment.advised),
        names.of_card(view.drawn) if view.drawn else "",
        words.of_move(Command("play", view.top, view.color if is_named else None), lineup),
        view.color if is_named else None,
        extras.is_dark(view),
    )


def _others(view: View, lineup: Lineup) -> list[Other]:
    you, seats = view.turn, len(view.counts)
    follower = seating.seat_after(view.counts, you, view.direction)
    return [
        Other(lineup.players[seat], view.counts[seat], seat == follower, view.rules.are_partners(you, seat))
        for seat in ((you + away * view.direction) % seats for away in range(1, seats))
        if view.counts[seat]
    ]


def _hand(view: View, played: Command, advised: Command) -> list[Held]:
    marks = {} if advised.do == "uno" else {played.card: "played", advised.card: "advised"}
    return [Held(card, names.of_card(card), marks.pop(card, "")) for card in view.hand]
