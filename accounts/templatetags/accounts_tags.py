from django import template
from django.urls import reverse

from accounts import viewers
from accounts.entrance import guests
from accounts.models import User
from accounts.moderation import log
from accounts.notification_models import NotificationKind
from accounts.notifications import devices, keys
from accounts.social import friend_lists
from accounts.sso import providers

register = template.Library()
register.simple_tag(providers.offered, name="sso_providers")
register.filter(providers.Provider.serves)

MATCH_PAGES = ("match", "replay")
WORTH_COMING_BACK_TO = ("room", "profile", "rankings")


@register.inclusion_tag("accounts/social/home_panel.html", takes_context=True)
def friends_online(context: template.Context) -> dict[str, object]:
    viewer = viewers.of_page(context)
    return friend_lists.summary(viewer) if viewer and viewer.is_member else {}


@register.inclusion_tag("accounts/social/friend_button.html", takes_context=True)
def friend_button(
    context: template.Context, other: object, full: bool = False, standing: str | None = None
) -> dict[str, object]:
    """The next step toward a friendship with `other`, Block and Report. `full` adds Remove.

    A page with several asks for all their `standing`s at once.
    """
    viewer = viewers.of_page(context)
    if viewer is None or not isinstance(other, User) or other == viewer or other.is_deleted:
        return {}
    if not viewer.is_member:
        return {"other": other, "only_report": True, "full": full}
    if standing is None:
        ((other, standing),) = friend_lists.friendship_states(viewer, [other])
    return {"other": other, "standing": standing, "full": full}


@register.inclusion_tag("accounts/moderation/unread_acts.html", takes_context=True)
def unread_acts(context: template.Context) -> dict[str, object]:
    viewer = viewers.of_page(context)
    shared = {name: context.get(name) for name in ("request", "club")}
    return shared | {"acts": log.unread_by(viewer) if viewer else []}


@register.inclusion_tag("accounts/notifications/offer.html", takes_context=True)
def notification_offer(context: template.Context, why: str, link: str) -> dict[str, object]:
    """One line, for a page where it helps. Where notifications cannot work, `link` is offered instead."""
    return {"device": devices.of_request(context["request"]), "key": keys.public(), "why": why, "link": link}


@register.inclusion_tag("accounts/notifications/choices.html", takes_context=True)
def notification_choices(context: template.Context) -> dict[str, object]:
    request = context["request"]
    link = request.build_absolute_uri(reverse("home"))
    return notification_offer(context, "", link) | {
        "kinds": NotificationKind.choices,
        "is_guest": request.user.is_guest,
    }


@register.simple_tag(takes_context=True)
def guest_here(context: template.Context) -> User | None:
    return guests.of_browser(context["request"])


@register.simple_tag(takes_context=True)
def entrance_url(context: template.Context, name: str) -> str:
    """The address of signing up or logging in, with the way back to this page."""
    request = context["request"]
    page = request.resolver_match.url_name if request.resolver_match else ""
    # A guest who logs in to another account leaves their matches behind.
    keeps_the_page = name == "account_signup" or not (request.user.is_authenticated and page in MATCH_PAGES)
    if page in (*MATCH_PAGES, *WORTH_COMING_BACK_TO) and keeps_the_page:
        return reverse(name, query={"next": request.get_full_path()})
    return reverse(name, query={"next": request.GET["next"]} if "next" in request.GET else None)
