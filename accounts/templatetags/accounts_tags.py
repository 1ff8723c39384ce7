from django import template

from accounts.models import User
from accounts.social import friend_lists

register = template.Library()


def _member(context: template.Context) -> User | None:
    """Who is looking, if a member. A socket's fragment has no request, and passes `user` itself."""
    request = context.get("request")
    viewer = request.user if request else context.get("user")
    return viewer if isinstance(viewer, User) and viewer.is_member else None


@register.inclusion_tag("accounts/social/home_panel.html", takes_context=True)
def friends_online(context: template.Context) -> dict[str, object]:
    viewer = _member(context)
    return friend_lists.summary(viewer) if viewer else {}


@register.inclusion_tag("accounts/social/friend_button.html", takes_context=True)
def friend_button(context: template.Context, other: object, full: bool = False) -> dict[str, object]:
    """The next step toward a friendship with `other`; `full` adds Remove and Block."""
    viewer = _member(context)
    if viewer is None or not isinstance(other, User) or other == viewer or other.is_deleted:
        return {}
    ((other, standing),) = friend_lists.friendship_states(viewer, [other])
    return {"other": other, "standing": standing, "full": full}
