"""Makes public tables of the people who wait."""

import logging
import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from core import clock
from economy.settlement import entries
from gameplay.matches import dealing
from gameplay.modes import MODES, quick
from rooms.models import QueueTicket
from rooms.queue import tickets

logger = logging.getLogger(__name__)

# One person, or a pair.
Party = tuple[QueueTicket, ...]

_chance = secrets.SystemRandom()


def sweep() -> None:
    waiting = list(QueueTicket.objects.all())
    tickets.clear_lapsed(waiting)
    for mode in (each.name for each in quick()):
        if _is_due(mode, _next_table(mode, waiting)):
            try:
                deal_due(mode=mode)
            except Exception:
                logger.exception("The %s queue could not be dealt", mode)


def deal_due(*, mode: str) -> None:
    """Deals every table that is full or has waited long enough for people."""
    while _try_next_table(mode):
        pass


def gathering(mode: str) -> list[Party]:
    """Those who would sit at the next table."""
    return _next_table(mode, QueueTicket.objects.filter(mode=mode).select_related("user"))


def bots_come_at(table: list[Party]) -> datetime:
    return min(map(_since, table)) + timedelta(seconds=settings.UNO_BOT_FILL_SECONDS)


@transaction.atomic
def _try_next_table(mode: str) -> bool:
    """True if the queue has changed."""
    held = QueueTicket.objects.filter(mode=mode).select_related("user").select_for_update(of=["self"])
    table = _next_table(mode, held.order_by("pk"))
    if not _is_due(mode, table):
        return False
    try:
        dealing.deal(mode=mode, entrants=_seat(mode, table))
    except entries.NotEnoughGold as refusal:
        for ticket in (ticket for party in table for ticket in party if ticket.user in refusal.users):
            tickets.drop(ticket=ticket, why=QueueTicket.Dropped.NO_GOLD)
    except dealing.AlreadyPlaying as refusal:
        tickets.withdraw(user_ids=[user.pk for user in refusal.users])
    return True


def _next_table(mode: str, waiting: Iterable[QueueTicket]) -> list[Party]:
    now = clock.now()
    fresh = {
        each.user_id: each
        for each in waiting
        if each.mode == mode and not each.dropped and abs(now - each.seen_at) < tickets.FRESH
    }
    parties: list[Party] = []
    for ticket in fresh.values():
        if ticket.partner_id is None:
            parties.append((ticket,))
        elif (partner := fresh.get(ticket.partner_id)) and partner.partner_id == ticket.pk < partner.pk:
            parties.append((ticket, partner))
    parties.sort(key=_since)
    # Three singles leave no room for a pair, though two of them and the pair would fill the table.
    pairs_first = sorted(parties, key=len, reverse=True)
    return max(_fill(mode, parties), _fill(mode, pairs_first), key=_head_count)


def _fill(mode: str, parties: list[Party]) -> list[Party]:
    table: list[Party] = []
    for party in parties:
        if _head_count(table) + len(party) <= MODES[mode].seats:
            table.append(party)
    return table


def _is_due(mode: str, table: list[Party]) -> bool:
    return bool(table) and (_head_count(table) == MODES[mode].seats or bots_come_at(table) <= clock.now())


def _seat(mode: str, table: list[Party]) -> list[dealing.Entrant]:
    parties = [[dealing.Entrant(ticket.user, boost=ticket.boost) for ticket in party] for party in table]
    singles = [party[0] for party in parties if len(party) == 1]
    singles += [dealing.Entrant()] * (MODES[mode].seats - _head_count(table))
    _chance.shuffle(singles)
    if not MODES[mode].rules.teams:
        return singles
    sides = [_chance.sample(party, 2) for party in parties if len(party) == 2]
    sides += [singles[start : start + 2] for start in range(0, len(singles), 2)]
    _chance.shuffle(sides)
    return [entrant for row in zip(*sides, strict=True) for entrant in row]


def _since(party: Party) -> datetime:
    return max(ticket.joined_at for ticket in party)


def _head_count(table: list[Party]) -> int:
    return sum(map(len, table))
