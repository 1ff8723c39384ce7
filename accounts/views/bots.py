from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from accounts import personal_data
from accounts.access import UserRequest, member_required
from accounts.entrance import bot_accounts
from accounts.identity import names


@member_required
def page(request: UserRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request)
    bot, token = bot_accounts.create(owner=request.user, name=request.POST.get("name", ""))
    return _show(request, token=token, token_bot=bot)


@require_POST
@member_required
def renew_token(request: UserRequest, bot_id: int) -> HttpResponse:
    bot = get_object_or_404(request.user.bots, pk=bot_id)
    return _show(request, token=bot_accounts.renew_token(bot=bot), token_bot=bot)


@require_POST
@member_required
def revoke_token(request: UserRequest, bot_id: int) -> HttpResponse:
    bot_accounts.revoke_token(bot=get_object_or_404(request.user.bots, pk=bot_id))
    return _show(request)


@require_POST
@member_required
def delete(request: UserRequest, bot_id: int) -> HttpResponse:
    personal_data.delete_account(user=get_object_or_404(request.user.bots, pk=bot_id))
    return _show(request)


def _show(request: UserRequest, **just_made: object) -> HttpResponse:
    # A token goes straight into the answer: a redirect would have to keep it in a cookie or the session.
    template = "accounts/identity/bot_list.html" if request.htmx else "accounts/identity/bots.html"
    bots = list(request.user.bots.order_by("pk"))
    context = {"bots": bots, "has_room": len(bots) < bot_accounts.MOST, "name_length": names.MAX_LENGTH}
    return render(request, template, context | just_made)
