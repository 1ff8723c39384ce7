from django.http import HttpRequest, HttpResponse

from accounts.common import clock
from gameplay.matches import access, store
from gameplay.matches.table_view import Lineup, table_view
from gameplay.table.painter import Painter


def match_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = access.visible_match(match_id, request.user)
    lineup = Lineup.of(match)
    table = table_view(lineup, store.snapshot_of(match), lineup.seat_of(request.user.pk), clock.now_ms())
    return HttpResponse(Painter("en").update(table))
