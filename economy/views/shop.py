"""The shop's shelves, one look tried on, and buying or wearing it."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import UserRequest, api_login, member_required
from economy import tariffs
from economy.shop import catalogue, wardrobe
from economy.shop.catalogue import Look


@require_safe
@member_required
def shelf(request: UserRequest) -> HttpResponse:
    """One shelf at a time, so that a visit loads few pictures."""
    chosen = catalogue.SHELVES.get(request.GET.get("shelf", ""), catalogue.BACKS)
    # A shelf in another tab draws itself again at a purchase, and must not take its moment.
    bought = "" if request.htmx else request.session.pop("bought", "")
    context = {
        "bought": catalogue.LOOKS.get(bought),
        "shelves": catalogue.SHELVES.values(),
        "shelf": chosen,
        "items": [item for item in wardrobe.items(request.user).values() if item.look.shelf is chosen],
    }
    return render(request, "economy/shop/shelf.html", context)


@require_safe
@member_required
def preview(request: UserRequest, look_id: str) -> HttpResponse:
    look = wardrobe.find(look_id)
    item = wardrobe.items(request.user)[look.id]
    context = {
        "look": look,
        "item": item,
        "outfit": wardrobe.outfit(request.user) | {look.shelf.id: look},
        "kept": tariffs.current().kept_from_the_shop,
        "progress": item.progress,
    }
    return render(request, "economy/shop/preview.html", context)


@require_POST
@member_required
def buy(request: UserRequest) -> HttpResponse:
    look = wardrobe.find(request.POST.get("item", ""))
    wardrobe.buy(user=request.user, look=look)
    request.session["bought"] = look.id
    return _back_to_the_shelf(look)


@require_POST
@member_required
def wear(request: UserRequest) -> HttpResponse:
    look = wardrobe.find(request.POST.get("item", ""))
    change = wardrobe.take_off if request.POST.get("off") else wardrobe.wear
    change(user=request.user, look=look)
    return _back_to_the_shelf(look)


@api_login
@require_safe
@member_required
def as_json(request: UserRequest) -> JsonResponse:
    for_sale = (item for item in wardrobe.items(request.user).values() if item.look.price)
    return JsonResponse(
        {"items": [{"id": each.look.id, "price": each.look.price, "owned": each.owned} for each in for_sale]}
    )


def _back_to_the_shelf(look: Look) -> HttpResponse:
    return redirect(reverse("shop", query={"shelf": look.shelf.id}, fragment=look.id))
