"""Choosing an avatar, among those that everyone has and those that one owns."""

from collections.abc import Iterable
from typing import cast

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts import signals
from accounts.identity import avatars, looks
from accounts.models import User
from core.refusals import Refusal


def avatars_of(user: User) -> dict[str, Promise | str]:
    """Each one's name and title."""
    answers = signals.choosing_avatar.send(User, user=user)
    owned = {name for _receiver, names in answers for name in cast("Iterable[str]", names)} | {user.avatar}
    return {**{name: title for name, title in looks.AVATARS.items() if name in owned}, **avatars.FOR_PEOPLE}


def set_avatar(*, user: User, avatar: str) -> None:
    if avatar not in avatars_of(user):
        raise Refusal("bad_avatar", _("Please choose one of the pictures."))
    user.avatar = avatar
    # Not if the account has been deleted meanwhile.
    User.objects.filter(pk=user.pk, is_active=True).update(avatar=avatar)
