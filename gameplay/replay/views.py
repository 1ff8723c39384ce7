from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.refusals import Refusal
from core.requests import HtmxRequest
from gameplay import records
from gameplay.matches import store
from gameplay.matches.table_view import Lineup
from gameplay.replay.moments import Replay, finished_match, steps_of
from gameplay.table.page import table_context
from gameplay.table.painter import Painter


@require_safe
def replay_page(request: HtmxRequest, match_id: int) -> HttpResponse:
    """The table at the moment `?at=`; for htmx, only its fragments."""
    replay = Replay(finished_match(match_id, request.user), request.user.pk)
    moment = _moment(request.GET.get("at"), replay.last)
    table = replay.table(moment)
    if request.htmx:
        return HttpResponse(Painter(request.LANGUAGE_CODE).update(table))
    context = {"moment": moment, "last": replay.last}
    return render(request, "gameplay/replay/page.html", context | table_context(request.LANGUAGE_CODE, table))


@require_safe
def match_record(request: HttpRequest, match_id: int) -> JsonResponse:
    match = finished_match(match_id, request.user)
    final = store.snapshot_of(match)
    content = records.build(
        match_id=match.pk,
        mode=match.mode,
        price=match.price,
        game=final.game,
        seed_hash=match.seed_hash,
        seats=[(player.name, player.bot) for player in Lineup.of(match).players],
        steps=[{name: getattr(step, name) for name in records.STEP_FIELDS} for step in steps_of(match)],
        result=[(each.rank, each.points, each.score) for each in final.result],
    )
    response = JsonResponse(content)
    response["Content-Disposition"] = content_disposition_header(True, f"uno-match-{match.pk}.json") or ""
    return response


def _moment(asked: str | None, last: int) -> int:
    try:
        return forms.IntegerField(min_value=0, max_value=last, required=False).clean(asked) or 0
    except forms.ValidationError:
        raise Refusal("not_found", _("This match has no such moment."), status=404) from None
