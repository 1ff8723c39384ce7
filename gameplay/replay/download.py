from django.http import HttpRequest, JsonResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from gameplay import records
from gameplay.matches import store
from gameplay.matches.table_view import Lineup
from gameplay.replay.moments import finished_match, steps_of


@require_safe
def match_record(request: HttpRequest, match_id: int) -> JsonResponse:
    match = finished_match(match_id, request.user)
    final = store.snapshot_of(match)
    content = records.build(
        match_id=match.pk,
        mode=match.mode,
        price=match.price,
        rules=final.game.rules,
        clocks=final.game.clocks,
        seed=final.game.seed,
        seed_hash=match.seed_hash,
        seats=[(player.name, player.bot) for player in Lineup.of(match).players],
        steps=[{name: getattr(step, name) for name in records.STEP_FIELDS} for step in steps_of(match)],
        result=[(each.rank, each.points, each.score) for each in final.result],
    )
    response = JsonResponse(content)
    response["Content-Disposition"] = content_disposition_header(True, f"uno-match-{match.pk}.json") or ""
    return response
