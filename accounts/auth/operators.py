from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.refusals import Refusal


def every() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True)


def require_not_the_last(user: User) -> None:
    """Inside the transaction that takes their access. It locks them all, since two may step down at once."""
    if list(every().select_for_update(no_key=True).order_by("pk")) == [user]:
        message = _("This is the site’s last operator. Give someone else staff and superuser status first.")
        raise Refusal("last_operator", message, status=409)
