"""A family has no second disk, so an operator can take the latest backup home."""

import logging
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.contrib.admin.models import ADDITION, LogEntry
from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import limits
from accounts.access import UserRequest
from accounts.entrance.forms import ConfirmedForm
from accounts.views.sso import log_in_afresh
from config.operating import backup_folder, bundles
from core import clock, downloads
from core.requests import address_of

logger = logging.getLogger(__name__)

ENTRY, SHOWN = "Downloaded a backup.", 10


def page(request: UserRequest, context: dict[str, Any]) -> HttpResponseBase:
    if not request.user.is_superuser:
        raise PermissionDenied
    form, backup = ConfirmedForm(request), backup_folder.latest(settings.UNO_BACKUP_DIR)
    if form.needs_fresh_login:
        return log_in_afresh(request)
    if backup and form.is_valid():
        limits.EXPORTS.take(request.user.pk)
        name = backup.with_suffix(".zip").name
        LogEntry.objects.create(
            user=request.user,
            action_time=clock.now(),
            action_flag=ADDITION,
            object_repr=name,
            change_message=ENTRY,
        )
        logger.warning(
            "%s (user %s) downloaded %s from %s.", request.user, request.user.pk, name, address_of(request)
        )
        return downloads.of_bytes(request, bundles.packed(backup), name=name, kind="application/zip")
    own = {
        "title": _("Download the latest backup"),
        "form": form,
        "now": clock.now(),
        "made_at": backup and datetime.fromtimestamp(backup.stat().st_mtime, UTC),
        "earlier": LogEntry.objects.filter(change_message=ENTRY).select_related("user")[:SHOWN],
    }
    return render(request, "admin/backup.html", context | own)
