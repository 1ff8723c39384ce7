"""A member's balance and gold history."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import UserRequest, member_required
from core import downloads
from core.refusals import Refusal
from economy import charts
from economy.history import spreadsheet
from economy.history.forms import HistoryFilter
from economy.ledger import books


@require_safe
@member_required
def gold(request: UserRequest) -> HttpResponse:
    form = HistoryFilter(request.GET)
    valid = form.is_valid()
    history = form.history_of(request.user.pk)
    totals = history.totals()
    context = {
        "form": form,
        "history": history,
        "balance": request.user.wallet.balance,
        "totals": totals,
        "chart": charts.line_chart(history.balances(totals)),
        "page": history.page(
            totals, before=form.cleaned_data.get("before"), after=form.cleaned_data.get("after")
        ),
    }
    return render(request, "economy/ledger/gold.html", context, status=200 if valid else 400)


@require_safe
@member_required
def history_csv(request: UserRequest) -> HttpResponseBase:
    form = HistoryFilter(request.GET)
    if not form.is_valid():
        raise Refusal("bad_filter", " ".join(str(errors[0]) for errors in form.errors.values()))
    lines = spreadsheet.lines(form.history_of(request.user.pk), player=request.user.name)
    return downloads.response(request, lines, name="gold-history.csv", kind="text/csv")


@require_safe
@member_required
def badge(request: UserRequest) -> HttpResponse:
    return render(request, "economy/ledger/badge_amount.html", {"balance": books.balance(request.user)})
