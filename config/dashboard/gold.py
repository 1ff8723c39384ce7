"""Gold that the house has given out and taken in. What players win from each other is neither."""

from datetime import date
from typing import NamedTuple

from django.db.models import Q, Sum
from django.utils.translation import gettext as _

from economy import days
from economy.models import POT_KINDS, Kind, Pot, Transfer


class Flow(NamedTuple):
    label: str
    made: int
    spent: int


def flows(since: date) -> list[Flow]:
    transfers = Transfer.objects.filter(at__gte=days.start_of(since))
    with_the_house = (
        transfers.exclude(kind__in=POT_KINDS)
        .values_list("kind")
        .annotate(
            made=Sum("amount", filter=Q(amount__gt=0), default=0),
            spent=Sum("amount", filter=Q(amount__lt=0), default=0),
        )
    )
    found = [Flow(str(Kind(kind).label), made, -spent) for kind, made, spent in with_the_house]
    # The house pays its bots' entries and keeps their scores. An open pot has yet to say who gains.
    of_its_bots = transfers.filter(kind__in=POT_KINDS, wallet=None).exclude(pot__state=Pot.State.OPEN)
    if gained := of_its_bots.aggregate(net=Sum("amount", default=0))["net"]:
        found.append(Flow(_("Matches against bots"), max(-gained, 0), max(gained, 0)))
    return sorted(found, key=lambda flow: flow.spent - flow.made)


def total(of: list[Flow]) -> Flow:
    return Flow(_("Total"), sum(flow.made for flow in of), sum(flow.spent for flow in of))
