"""A person's share of the invitation links."""

from typing import Any

from accounts.club.models import SignupLink
from accounts.models import User


def export(user: User) -> dict[str, Any]:
    made = SignupLink.objects.filter(made_by=user).values("id", "note", "uses", "used", "expires_at")
    return {"joined_by_link": user.came_by.values_list("pk", flat=True).first(), "links_made": list(made)}


def erase(*, user: User) -> None:
    # The note on a link for one person is likely to name them.
    user.came_by.filter(uses=1).update(note="")
    user.came_by.clear()
    SignupLink.objects.filter(made_by=user).update(made_by=None)
