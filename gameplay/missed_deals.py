"""News of a deal, for a document whose socket was not open when it was sent."""

import json

from django.urls import reverse

from accounts.auth.feeds import Feed
from core.batches import Batches
from core.requests import whole_number_in
from gameplay.models import Seat


def _read_deals(user_ids: list[int]) -> list[tuple[int, int] | None]:
    seats = Seat.objects.filter(user__in=user_ids, live=True).order_by()
    deals = {
        user_id: (match_id, round(1000 * at.timestamp()))
        for user_id, match_id, at in seats.values_list("user", "match", "match__dealt_at")
    }
    return [deals.get(user_id) for user_id in user_ids]


_deal_of = Batches(_read_deals).ask


class MissedDealFeed(Feed):
    """Its argument: when the screen was drawn. Whoever has gone there since their deal meant to."""

    LASTS = True

    async def opened(self) -> None:
        if deal := await _deal_of(self.user.pk):
            match_id, dealt_ms = deal
            if dealt_ms > whole_number_in(self.argument):
                await self.send(json.dumps({"event": "match", "url": reverse("match", args=[match_id])}))
