"""Ways to play that a person can learn to read. A style chooses only among moves that are nearly as good."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gameplay.engine import Command, View, seating
from gameplay.engine.cards import Color, Face
from gameplay.engine.decks.classic import CLASSIC

# Whether a move is in a style or against it. None: the style has nothing to say of it.
Taste = Callable[[Command, View], bool | None]

FEW_CARDS = 5
NEARLY_OUT = 2


class Style(NamedTuple):
    likes: Taste
    # By level, the most worth that it gives up. `bench.characters` shows what that costs in wins.
    easy: float
    normal: float
    hard: float
    # At a table of two, a style can gain or lose `easy` several points. This evens that out: it multiplies
    # how often the bot forgets UNO there, which the other levels never do.
    forgetful: float = 1
    # For `normal` under Flip and No Mercy, where holding a card back costs more.
    normal_in_other_decks: float | None = None

    def instead_of(self, best: Command, worths: Mapping[Command, float], view: View, level: str) -> Command:
        if self.likes(best, view) is not False:
            return best
        in_other_decks = level == "normal" and view.rules.deck is not CLASSIC and self.normal_in_other_decks
        least = worths[best] - (in_other_decks or getattr(self, level))
        liked = [move for move, worth in worths.items() if worth >= least and self.likes(move, view)]
        return max(liked, key=worths.__getitem__, default=best)


def hoards_wilds(move: Command, view: View) -> bool | None:
    if view.pending or min(count for count in view.counts if count) <= NEARLY_OUT:
        return None
    if face := _face(move, view):
        return not face.wild
    return None if view.rules.draw_to_match else True


def bluffs(move: Command, view: View) -> bool | None:
    """Only where that is cheap. A last wild is dear, and a bluff from a full hand is not believed."""
    if view.pending or not (face := _face(move, view)):
        return None
    held, victim = len(view.hand), seating.seat_after(view.counts, view.turn, view.direction)
    can_spare_one = held <= FEW_CARDS and sum(view.rules.deck.face_of[card].wild for card in view.hand) > 1
    is_cheap = can_spare_one or held <= NEARLY_OUT or view.counts[victim] == 1
    return _is_a_bluff(face, view) if is_cheap else None


def challenges(move: Command, view: View) -> bool | None:
    return {"challenge": True, "accept": False}.get(move.do) if view.challenge_color else None


def plays_fair(move: Command, view: View) -> bool | None:
    if face := _face(move, view):
        return None if view.pending else not _is_a_bluff(face, view)
    return move.do == "accept" if view.challenge_color else None


def attacks(move: Command, view: View) -> bool | None:
    face = _face(move, view)
    return None if face is None or face.wild else not face.number


def saves_actions(move: Command, view: View) -> bool | None:
    face = _face(move, view)
    return None if face is None or face.wild else face.number


def plays_high(move: Command, view: View) -> bool | None:
    if not ((face := _face(move, view)) and face.number):
        return None
    faces = (_face(each, view) for each in view.moves)
    return face.points == max(each.points for each in faces if each and each.number)


def changes_color(move: Command, view: View) -> bool | None:
    color = _printed_color(move, view)
    return None if color is None else color != view.color


def keeps_color(move: Command, view: View) -> bool | None:
    color = _printed_color(move, view)
    return None if color is None else color == view.color


def loves_red(move: Command, view: View) -> bool | None:
    """Red is the first suit, and a dark side's first stands in for it."""
    color = move.color or _printed_color(move, view)
    is_an_early_wild = move.card and move.color and any(_printed_color(each, view) for each in view.moves)
    return None if color is None or is_an_early_wild else color == view.side.suits[0].name


def _face(move: Command, view: View) -> Face | None:
    return view.rules.deck.face_of[move.card] if move.card else None


def _printed_color(move: Command, view: View) -> Color | None:
    return view.rules.deck.color_of[move.card] if move.card else None


def _is_a_bluff(face: Face, view: View) -> bool:
    is_a_wild_penalty = face.wild and (face.draws > 0 or face.draws_to_color)
    return is_a_wild_penalty and view.color in map(view.rules.deck.color_of.get, view.hand)
