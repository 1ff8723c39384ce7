"""The two sides of a room that plays 2v2."""

from collections import Counter

from rooms.models import Member

SIDES = (0, 1)
PER_SIDE = 2


def emptier(roster: list[Member]) -> int:
    sizes = Counter(each.side for each in roster)
    return min(SIDES, key=sizes.__getitem__)


def split(roster: list[Member]) -> list[list[Member]]:
    return [[each for each in roster if each.side == side] for side in SIDES]


def are_even(roster: list[Member]) -> bool:
    return all(len(side) == PER_SIDE for side in split(roster))


def in_seat_order(roster: list[Member]) -> list[Member]:
    return [each for row in zip(*split(roster), strict=True) for each in row]


def spread(roster: list[Member]) -> None:
    for number, member in enumerate(roster):
        _put(member, number % len(SIDES))


def move(roster: list[Member], member: Member, side: int) -> None:
    """A full side gives up a bot if it has one. Otherwise it holds three until one of them crosses over."""
    joined = split(roster)[side]
    bots = [each for each in joined if each.is_bot]
    if len(joined) >= PER_SIDE and bots:
        _put(bots[-1], member.side)
    _put(member, side)


def _put(member: Member, side: int) -> None:
    member.side = side
    member.save(update_fields=["side"])
