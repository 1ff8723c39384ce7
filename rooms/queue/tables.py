"""Makes public tables of the people who wait."""

import logging
import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.club import site
from core import clock, crowding
from economy.settlement import entries
from gameplay.matches import dealing
from gameplay.modes import MODES
from rooms.models.tickets import QueueTicket
from rooms.queue import bots, tickets

logger = logging.getLogger(__name__)

# One person, or a pair.
Party = tuple[QueueTicket, ...]

# So that one long queue does not keep the sweep from the others, and from the rooms.
TABLES_A_SWEEP = 20

_chance = secrets.SystemRandom()


def sweep() -> None:
    queues = list(QueueTicket.objects.values_list("mode", "stake").distinct())
    for mode, stake in queues:
        try:
            deal_due(mode=mode, stake=stake)
        except Exception:
            logger.exception("The %s queue could not be dealt", mode)
    if queues:
        tickets.clear_lapsed()


def deal_due(*, mode: str, stake: int = 0, most: int = TABLES_A_SWEEP) -> bool:
    """Deals the tables that are full or have waited long enough for people, if the site deals just now.

    Says whether any was due.
    """
    if site.in_maintenance():
        return False
    for tried in range(most):
        # The first look takes no lock, since mostly nothing is due.
        if crowding.is_full() or not _is_due(mode, _next_table(mode, _front(waiting(), mode, stake))):
            return tried > 0
        _try_next_table(mode, stake)
    return True


def gathering(mode: str, stake: int = 0) -> list[Party]:
    """Those who would sit at the next table."""
    return _next_table(mode, _front(waiting().select_related("user"), mode, stake))


def bots_come_at(table: list[Party]) -> datetime:
    hurried = any(ticket.hurried for party in table for ticket in party)
    return min(map(_since, table)) + timedelta(seconds=0 if hurried else settings.UNO_BOT_FILL_SECONDS)


def waiting() -> QuerySet[QueueTicket]:
    """In any queue."""
    now = clock.now()
    return QueueTicket.objects.filter(
        dropped="", seen_at__gt=now - tickets.FRESH, seen_at__lt=now + tickets.FRESH
    )


@transaction.atomic
def _try_next_table(mode: str, stake: int) -> None:
    # Read again under the lock, since another process may have dealt them meanwhile.
    held = waiting().select_related("user").select_for_update(of=["self"]).order_by("pk")
    front = [each.pk for each in _front(waiting(), mode, stake)]
    table = _next_table(mode, list(held.filter(mode=mode, stake=stake, pk__in=front)))
    if not _is_due(mode, table):
        return
    try:
        dealing.deal(mode=mode, stake=stake, entrants=_seat(mode, table, "hard" if stake else "normal"))
    except entries.NotEnoughGold as refusal:
        for ticket in (ticket for party in table for ticket in party if ticket.user in refusal.users):
            tickets.drop(ticket=ticket, why=QueueTicket.Dropped.NO_GOLD)
    except dealing.AlreadyPlaying as refusal:
        tickets.withdraw(user_ids=[user.pk for user in refusal.users])
    except dealing.NotDealing:
        pass


def _front(fresh: QuerySet[QueueTicket], mode: str, stake: int) -> list[QueueTicket]:
    """The fresh tickets that could sit at the next table, however long the queue is behind them."""
    queue = fresh.filter(mode=mode, stake=stake)
    # Two tables' worth, since another process may deal the first while this one waits for the lock.
    singles = queue.filter(partner=None).order_by("joined_at", "pk")[: 2 * MODES[mode].seats]
    return [*singles, *(queue.exclude(partner=None).order_by("pk") if MODES[mode].rules.teams else ())]


def _next_table(mode: str, front: list[QueueTicket]) -> list[Party]:
    fresh = {each.user_id: each for each in front}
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


def _seat(mode: str, table: list[Party], bot_level: str) -> list[dealing.Entrant]:
    parties = [[dealing.Entrant(ticket.user, boost=ticket.boost) for ticket in party] for party in table]
    singles = [party[0] for party in parties if len(party) == 1]
    wanted = [name for party in table for ticket in party for name in ticket.bots]
    singles += bots.entrants(MODES[mode].seats - _head_count(table), level=bot_level, names=wanted)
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
