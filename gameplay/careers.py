"""What a player has done, for their profile and the home page. Profiles count public matches only."""

from typing import Literal, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from accounts.models import User
from gameplay.matches import store
from gameplay.models import Seat
from gameplay.modes import ARRANGED, MODES, Mode, quick

RECENT = 6


class Career(NamedTuple):
    matches: int = 0
    wins: int = 0
    challenges: int = 0
    challenges_won: int = 0
    catches: int = 0

    @property
    def percent_won(self) -> int:
        return round(100 * self.wins / self.matches) if self.matches else 0


class HeadToHead(NamedTuple):
    ahead: int
    behind: int
    level: int


class Recent(NamedTuple):
    seat: Seat
    others: list[Seat]

    @property
    def outcome(self) -> Literal["left", "won", "draw", "ranked"]:
        match = self.seat.match
        if MODES[match.mode].ends_when_left and store.snapshot_of(match).abandoned:
            return "left"
        return "won" if self.seat.won else "draw" if self.seat.rank == 1 else "ranked"

    @property
    def change(self) -> int:
        return self.seat.score + self.seat.bonus - self.seat.match.entry


def by_mode(player: User) -> list[tuple[Mode, Career]]:
    """Every quick match, played or not, in the order of their tiles."""
    sums = (Sum(name) for name in ("challenges", "challenges_won", "catches"))
    seats = _finished(player).filter(public=True).order_by().values_list("mode")
    rows = seats.annotate(Count("rank"), *sums, wins=Count("rank", filter=Q(won=True)))
    played = {mode: Career(matches, wins, *deeds) for mode, matches, *deeds, wins in rows}
    return [(mode, played.get(mode.name, Career())) for mode in quick()]


def in_all(records: list[tuple[Mode, Career]]) -> Career:
    return Career(*map(sum, zip(*(record for _mode, record in records), strict=True)))


def head_to_head(viewer: User, player: User) -> HeadToHead:
    """Over every finished match that both sat in, rooms too: the viewer was there."""
    opposite = Seat.objects.filter(user=player, match=OuterRef("match"))
    shared = _finished(viewer).filter(Exists(opposite)).annotate(theirs=opposite.values("rank"))
    ranks = list(shared.order_by().values_list("rank", "theirs"))
    ahead = sum(own < theirs for own, theirs in ranks if own)
    level = sum(own == theirs for own, theirs in ranks)
    return HeadToHead(ahead, len(ranks) - ahead - level, level)


def recent(player: User, *, private_too: bool) -> list[Recent]:
    shown = Q(removed_at=None) & ~Q(mode__in=ARRANGED) if private_too else Q(public=True)
    latest = list(_finished(player).filter(shown).select_related("match").order_by("-match_id")[:RECENT])
    seats = Seat.objects.filter(match__in=[seat.match_id for seat in latest]).select_related("user")
    everyone = seats.only("match", "bot_name", "user__kind", "user__username", "user__display_name")
    return [
        Recent(seat, [other for other in everyone if other.match_id == seat.match_id and other != seat])
        for seat in latest
    ]


def _finished(player: User) -> QuerySet[Seat]:
    return Seat.objects.filter(user=player, rank__isnull=False)
