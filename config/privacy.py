"""A private site is shut to all but its members. A route is open to others only if it is named here."""

from typing import Any

from django.conf import settings
from django.http import HttpResponseBase
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.auth import credentials
from accounts.models import User
from core.middleware import show
from core.refusals import Refusal
from core.requests import HtmxRequest, wants_json
from rooms.lobby import changes, listing

THE_WAY_IN = {
    "account_inactive",
    "account_login",
    "account_logout",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "account_signup",
    "admin:login",
    "club",
    "club_manifest",
    "deck_rules",
    "first_operator",
    "full_rules",
    "gold_rules",
    "group_calendar",
    "healthz",
    "kakao_callback",
    "openid_connect_callback",
    "rules",
    "service_worker",
    "set_language",
    "sso_signup",
    "sso_start",
    "tournament_rules",
    "weixin_callback",
}
# Where guests are allowed. These pages show an outsider nothing of the room.
A_ROOMS_DOOR = {
    "room",
    "room_asking",
    "room_claim",
    "room_claim_wait",
    "room_claim_withdraw",
    "room_join",
    "room_seat",
    "room_watch",
}
# Each of these asks for itself whether the thing is theirs. A guest also has every route of their own rooms.
A_GUESTS_OWN = {
    "account_avatar",
    "account_delete",
    "account_download",
    "account_name",
    "account_notices",
    "account_settings",
    "api_me",
    "api_review",
    "group_now",
    "learn",
    "live_match_link",
    "match",
    "match_deal",
    "match_gains",
    "match_give_up",
    "match_hands",
    "match_nudge",
    "match_record",
    "notifications_choose",
    "notifications_subscribe",
    "notifications_unsubscribe",
    "online_guide",
    "own_groups",
    "replay",
    "report",
    "retry",
    "review",
    "review_marks",
    "tournament",
    "tournament_csv",
}


class PrivacyMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HtmxRequest, _view: Any, _args: Any, parts: dict[str, Any]
    ) -> HttpResponseBase | None:
        if not settings.UNO_PRIVATE:
            return None
        assert request.resolver_match
        name, user = request.resolver_match.view_name, request.user
        if name in THE_WAY_IN or (settings.UNO_GUESTS and name in A_ROOMS_DOOR):
            return None
        if isinstance(user, User):
            return _keep_to_their_room(request, user, name, parts) if user.is_guest else None
        if not wants_json(request):
            return access.to_login(request)
        token = credentials.bearer_token(request)
        return None if token and credentials.user_for_token(token) else access.unauthorized()


def _keep_to_their_room(
    request: HtmxRequest, guest: User, name: str, parts: dict[str, Any]
) -> HttpResponseBase | None:
    if name in A_GUESTS_OWN:
        return None
    member = changes.membership(guest)
    theirs = [member.room] if member else []
    theirs += listing.groups_of(guest)
    if parts.get("code") in [room.code for room in theirs]:
        return None
    if name == "home":
        return redirect(theirs[0] if theirs else "account_login")
    message = _("This site is private. A guest can use only the room whose link they came by.")
    return show(request, Refusal("members_only", message, status=403))
