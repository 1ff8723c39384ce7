"""A person's share of the invitation links."""

from typing import Any

from accounts.club.models import SignupLink


def export(user_id: int) -> dict[str, Any]:
    came_by = SignupLink.objects.filter(joined=user_id).values_list("pk", flat=True)
    made = SignupLink.objects.filter(made_by=user_id).values("id", "note", "uses", "used", "expires_at")
    return {"joined_by_link": came_by.first(), "links_made": list(made)}


def erase(*, user_id: int) -> None:
    # The note on a link for one person is likely to name them.
    SignupLink.objects.filter(joined=user_id, uses=1).update(note="")
    SignupLink.joined.through.objects.filter(user=user_id).delete()
    SignupLink.objects.filter(made_by=user_id).update(made_by=None)
