from django.contrib import messages
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts.access import UserRequest, member_required
from accounts.models import User
from accounts.social import friends
from core.refusals import Refusal
from economy import charts, fragments, gifts, ledger, rankings, spreadsheet, standings
from economy.forms import HistoryFilter, RankingChoice


@require_safe
@never_cache
@member_required
def gold(request: UserRequest) -> HttpResponse:
    form = HistoryFilter(request.GET)
    valid = form.is_valid()
    history = form.history_of(request.user.pk)
    totals = history.totals()
    context = {
        "form": form,
        "history": history,
        "balance": ledger.balance(request.user),
        "totals": totals,
        "chart": charts.line_chart(history.balances(totals)),
        "page": history.page(
            totals, before=form.cleaned_data.get("before"), after=form.cleaned_data.get("after")
        ),
    }
    return render(request, "economy/gold.html", context, status=200 if valid else 400)


@require_safe
@never_cache
@member_required
def history_csv(request: UserRequest) -> HttpResponseBase:
    form = HistoryFilter(request.GET)
    if not form.is_valid():
        raise Refusal("bad_filter", " ".join(str(errors[0]) for errors in form.errors.values()))
    chunks = spreadsheet.chunks(form.history_of(request.user.pk), player=request.user.name)
    return StreamingHttpResponse(
        spreadsheet.one_at_a_time(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type="text/csv; charset=utf-8",
        headers={
            "Content-Disposition": 'attachment; filename="gold-history.csv"',
            # GZipMiddleware would gzip each chunk separately, and Chromium reads only the first of those.
            "Content-Encoding": "identity",
        },
    )


@require_safe
@member_required
def badge(request: UserRequest) -> HttpResponse:
    return render(request, "economy/badge_amount.html", {"balance": ledger.balance(request.user)})


@require_safe
@member_required
def boost_choice(request: UserRequest) -> HttpResponse:
    context = {"wallet": ledger.wallet_of(request.user), "chosen": "boost" in request.GET}
    return render(request, "economy/boost_choice.html", context)


@require_safe
@member_required
def offer(request: UserRequest) -> HttpResponse:
    return render(request, "economy/offer.html", fragments.gift_card(request.user))


@require_POST
@member_required
def claim_gift(request: UserRequest) -> HttpResponse:
    gift = gifts.claim_gift(user=request.user)
    return _claimed(request, _("Here is your daily gift: %(gold)s gold.") % {"gold": gift.amount})


@require_POST
@member_required
def claim_refill(request: UserRequest) -> HttpResponse:
    refill = gifts.claim_refill(user=request.user)
    return _claimed(request, _("Refilled. You now have %(gold)s gold.") % {"gold": refill.balance})


def _claimed(request: UserRequest, news: str) -> HttpResponse:
    if not request.htmx:
        messages.success(request, news)
        return redirect("home")
    response = render(request, "economy/offer.html", fragments.gift_card(request.user) | {"news": news})
    # This page need not wait for the nudge, nor have a socket at all.
    return trigger_client_event(response, "uno:gold", after="settle")


@require_safe
def ranking(request: HttpRequest) -> HttpResponse:
    form = RankingChoice(request.GET)
    valid = form.is_valid()
    chosen = form.cleaned_data
    member = request.user if isinstance(request.user, User) and request.user.is_member else None
    among = None
    if member and chosen["among"] == "friends":
        among = [member.pk, *friends.friend_ids(member)]
    context: dict[str, object] = {
        "form": form,
        "chosen": chosen,
        "asked": QueryDict(urlencode(chosen)),
        "member": member,
        "counted_a_day": standings.COUNTED_A_DAY,
    }
    if member or chosen["among"] == "everyone":
        context["ranking"] = rankings.ranking(
            by=chosen["by"],
            this_week=chosen["period"] == "week",
            viewer_id=member.pk if member else None,
            among=among,
        )
    return render(request, "economy/rankings.html", context, status=200 if valid else 400)
