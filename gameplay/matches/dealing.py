"""Seats people, takes their entries and deals, in one transaction."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.identity.names import HOUSE_BOTS
from accounts.models import User
from accounts.nudges import nudge
from accounts.social import presence
from core import clock
from core.refusals import Refusal
from economy import tariffs
from economy.settlement import entries
from gameplay import engine, signals
from gameplay.engine import shuffle
from gameplay.matches import pilots
from gameplay.matches.snapshot import Facts, Pilot, Snapshot
from gameplay.models import Match, Seat, Step, user_ids_of
from gameplay.modes import MODES

COUNTDOWN_MS = 3000


class Entrant(NamedTuple):
    """A user, or with none, a house bot."""

    user: User | None = None
    bot_level: str = "normal"
    boost: bool = False
    bot_name: str = ""  # by default, one is drawn


class AlreadyPlaying(Refusal):
    def __init__(self, users: Sequence[User]) -> None:
        names = ", ".join(user.name for user in users)
        super().__init__(
            "already_playing", _("Still in another match: %(names)s.") % {"names": names}, status=409
        )
        self.users = users


@transaction.atomic
def deal(
    *,
    mode: str,
    entrants: Sequence[Entrant],
    rules: engine.Rules = engine.Rules(),  # noqa: B008
    clock_factor: int = 1,
    for_gold: bool = False,
) -> Match:
    """`entrants` are in seat order, and the last three add to what the mode sets.

    Raises AlreadyPlaying or NotEnoughGold, and then changes nothing.
    """
    kind, now = MODES[mode], clock.now_ms()
    game, events = engine.deal(
        seed=secrets.token_bytes(shuffle.SEED_BYTES),
        seats=len(entrants),
        rules=engine.Rules.named([*kind.rules.names, *rules.names]),
        clocks=kind.clocks.times(clock_factor),
    )
    step = Facts(0, None, None, events)
    seated = tuple(Pilot("" if each.user else each.bot_level) for each in entrants)
    opening = Snapshot(0, 0, mode, game, seated, step, origin=now + COUNTDOWN_MS, stepped_at=now)
    opening = replace(opening, plans=pilots.planned((), game, seated, step))
    paid, (entry, tariff) = kind.paid or for_gold, tariffs.current_price()
    match = Match.objects.create(
        mode=mode,
        for_gold=paid,
        entry=entry if paid else 0,
        tariff=tariff.number,
        seed_hash=shuffle.seed_hash(game.seed),
        dealt_at=clock.now(),
        snapshot=opening.text,
        stepped_at=now,
        due_at=opening.due_at,
    )
    Step.objects.create(match=match, version=0, at=0, events=events)
    seats = _take_seats(match, entrants)
    if match.for_gold:
        payers = [entries.Payer(each.user, each.boost) for each in entrants]
        entries.collect(match_id=match.pk, public=kind.public, entrants=payers, price=match.price)
    show_as_playing(match, seats)
    nudge(user_ids_of(seats), "match")
    signals.match_dealt.send(Match, match=match, seats=seats)
    return match


def show_as_playing(match: Match, seats: Sequence[Seat]) -> None:
    watch_url = match.get_absolute_url() if match.is_public else None
    presence.set_match(user_ids=user_ids_of(seats), playing=True, watch_url=watch_url)


def live_match_id(user: User) -> int | None:
    return Seat.objects.filter(user=user, live=True).values_list("match_id", flat=True).first()


def _take_seats(match: Match, entrants: Sequence[Entrant]) -> list[Seat]:
    names = iter(secrets.SystemRandom().sample(HOUSE_BOTS, len(entrants)))
    seats = [
        Seat(match=match, number=number, public=match.is_public, user=each.user)
        if each.user
        else Seat(
            match=match,
            number=number,
            public=match.is_public,
            bot_level=each.bot_level,
            bot_name=each.bot_name or f"Bot {next(names)}",
        )
        for number, each in enumerate(entrants)
    ]
    try:
        with transaction.atomic():
            # In user order, so that two deals that want the same people cannot deadlock.
            Seat.objects.bulk_create(sorted(seats, key=lambda seat: seat.user_id or 0))
    except IntegrityError:
        users = [each.user for each in entrants if each.user]
        raise AlreadyPlaying([user for user in users if live_match_id(user)]) from None
    return seats
