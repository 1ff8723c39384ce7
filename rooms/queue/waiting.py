"""What someone in the queue is shown, and the feed that keeps their place while their page is open."""

import json
import re
from functools import cache
from typing import Any, NamedTuple

from django.urls import reverse

from accounts.auth.feeds import Feed
from accounts.club import site
from accounts.models import User
from core import clock, crowding
from core.batches import Batches
from economy import tariffs
from gameplay.matches.seats import live_matches
from gameplay.modes import MODES
from rooms.models.tickets import QueueTicket
from rooms.queue import tables, tickets
from rooms.queue.company import Company, census

REST_SECONDS = 0.2


def gathering(
    user: User, ticket: QueueTicket, table: list[tables.Party], *, full: bool, others: Company
) -> dict[str, Any]:
    """The context of rooms/queue/gathering.html. Its `shown` differs whenever the fragment does."""
    people: list[User | None] = [each.user for party in table for each in party]
    seconds, closed = None, site.current().maintenance
    if user in people:
        seconds = max(0.0, (tables.bots_come_at(table) - clock.now()).total_seconds())
    else:
        people = [user]
    seated = [each.pk for each in people if each]
    return {
        "ticket": ticket,
        "entry": tariffs.current_price(ticket.stake).entry,
        "partner": ticket.partner if seconds is None else None,
        "seats": people + [None] * (MODES[ticket.mode].seats - len(people)),
        "count": len(people),
        "seconds": seconds,
        "full": full,
        "closed": closed,
        "others": others,
        "shown": f"{ticket.mode} {ticket.stake} {seconds is None} {full} {closed} {[*others]} {seated}",
    }


def take_up_again(user: User, shown: str) -> QueueTicket | None:
    """The lapsed place of a page that has this `shown`."""
    if queue := re.match(r"([a-z]+) ([0-9]{1,6}) ", shown):
        return tickets.take_up_again(user=user, mode=queue[1], stake=int(queue[2]))
    return None


class WaitingPage(NamedTuple):
    """Where the page must go, or else what it shows."""

    url: str = ""
    context: dict[str, Any] | None = None


def _read_pages(asking: list[tuple[User, str]]) -> list[WaitingPage]:
    """Each asks with the `shown` of their page."""
    users = [user for user, _shown in asking]
    # The tickets are read first: a deal between the two reads then shows as a match, not as a lost ticket.
    held = tickets.keep_all([user.pk for user in users])
    without = [user.pk for user in users if user.pk not in held]
    seats = live_matches(without)
    for user, shown in asking:
        if user.pk not in held and user.pk not in seats and (ticket := take_up_again(user, shown)):
            held[user.pk] = ticket
    next_table, full, everyone = cache(tables.gathering), crowding.is_full(), census()

    def page_of(user: User) -> WaitingPage:
        if user.pk in seats:
            return WaitingPage(url=reverse("match", args=[seats[user.pk]]))
        if (ticket := held.get(user.pk)) is None or ticket.dropped:
            return WaitingPage(url=reverse("play"))
        table = next_table(ticket.mode, ticket.stake)
        return WaitingPage(context=gathering(user, ticket, table, full=full, others=everyone.around(user)))

    return [page_of(user) for user in users]


_read_page = Batches(_read_pages, rest_seconds=REST_SECONDS).ask


class QueueFeed(Feed):
    """Each ping renews the ticket. The argument is the `shown` of the fragment that the page came with."""

    async def pinged(self) -> None:
        # A tab that wakes unseen must not cost its owner an entry. It takes its place up once it is shown.
        is_hidden = self.socket.is_hidden
        url, context = await _read_page((self.user, "" if is_hidden else self.argument))
        if context is None:
            if not is_hidden or url != reverse("play"):
                await self.send(json.dumps({"event": "match", "url": url}))
        elif context["shown"] != self.argument:
            self.argument = context["shown"]
            html = self.socket.render("rooms/queue/gathering.html", context)
            await self.send(f'<div id="gathering" hx-swap-oob="innerHTML">{html}</div>')
