"""Accounts for the programs that members write."""

import secrets

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.auth.credentials import hash_token, not_logged_in
from accounts.auth.sockets import recheck_login
from accounts.identity import avatars
from accounts.models import User
from accounts.moderation import name_policy
from core.refusals import Refusal

MOST = 3


@transaction.atomic
def create(*, owner: User, name: str) -> tuple[User, str]:
    """Returns the bot and its token, which is never known again."""
    name = name_policy.clean(name, User.Kind.BOT)
    (owner,) = User.objects.lock(owner)
    if not (owner.is_member and owner.is_active):
        raise not_logged_in()
    if owner.bots.count() >= MOST:
        raise Refusal("too_many", _("You have as many bots as one player may. Delete one first."), status=409)
    bot = User(username=name, kind=User.Kind.BOT, avatar=avatars.FOR_BOTS, owner=owner)
    bot.set_unusable_password()
    bot.claim_name()
    limits.NEW_BOTS.take(owner.pk)
    return bot, renew_token(bot=bot)


def renew_token(*, bot: User) -> str:
    token = f"uno_{secrets.token_urlsafe(32)}"
    _store(bot, hash_token(token))
    return token


def revoke_token(*, bot: User) -> None:
    _store(bot, "")


def _store(bot: User, token_hash: str) -> None:
    bot.token_hash = token_hash
    bot.save(update_fields=["token_hash"])
    recheck_login(bot.pk)
