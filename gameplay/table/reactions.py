"""What a house bot says to a step that everyone has seen.

It follows from the step's public facts and the match's number, and from no card in a hand nor the seed.
So each socket works out the same one by itself, and nothing is stored or sent between processes.
"""

from collections.abc import Iterator
from random import Random

from gameplay.bots.characters import Occasion
from gameplay.engine import Event, seating
from gameplay.matches.table_view import TableView
from gameplay.table.messages import Reaction

# After one has spoken, none does for so long, but at the end.
QUIET_MS = 30_000
HEAVY_PENALTY = 4
# Where penalties of any colour stack, four cards are nothing to speak of.
HEAVY_STACKED_PENALTY = 10

_NOTABLE = frozenset({"drew", "caught", "challenged", "ended"})

Occasions = Iterator[tuple[int, Occasion]]


def to(table: TableView) -> Reaction | None:
    found = [each for event in table.events if event["kind"] in _NOTABLE for each in _occasions(event, table)]
    if not found or table.lesson:
        return None
    rng = Random(f"{table.lineup.match_id}:{table.version}")
    rng.shuffle(found)
    for seat, occasion in found:
        if character := table.lineup.players[seat].character:
            temperament = character.temperament
            if occasion in temperament.emotes and rng.random() < temperament.talks:
                return Reaction(seat, temperament.emotes[occasion])
    return None


def _occasions(event: Event, table: TableView) -> Occasions:
    match event["kind"]:
        case "drew" if event["why"].startswith(("draw", "roulette")) and not table.over:
            yield from _of_a_penalty(event["seat"], event["count"], table)
        case "challenged" if not event["bluff"]:
            yield event["seat"], Occasion.HIT
            yield event["target"], Occasion.HIT_ANOTHER
        case "caught" | "challenged":
            yield event["seat"], Occasion.CAUGHT_ANOTHER
            yield event["target"], Occasion.CAUGHT
        case "ended" if "seat" in event:
            yield from _of_a_last_card(event["seat"], table)


def _of_a_penalty(victim: int, cards: int, table: TableView) -> Occasions:
    view, deck = table.view, table.view.rules.deck
    if cards < (HEAVY_STACKED_PENALTY if deck.stacks_upward else HEAVY_PENALTY):
        return
    yield victim, Occasion.HIT
    # The card came from the seat before, unless that may have gone out on it, or the card fell on its player.
    if not (view.went_out or (deck.face_of[view.top].reverses and seating.is_duel(view.counts))):
        yield seating.seat_after(view.counts, victim, -view.direction), Occasion.HIT_ANOTHER


def _of_a_last_card(seat: int, table: TableView) -> Occasions:
    winners = table.winners
    close = [other for other, count in enumerate(table.view.counts) if count == 1 and other not in winners]
    if close and seat in winners:
        yield seat, Occasion.WON_NARROWLY
        yield from ((other, Occasion.LOST_NARROWLY) for other in close)
