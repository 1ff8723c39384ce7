"""Mail and push."""

from email.utils import parseaddr

from django.conf import settings
from django.core import mail
from django.utils.translation import gettext as _

from accounts.notifications import health
from config.doctor import visits
from config.doctor.findings import Finding, cause_of, ok, warning, wrong


def mail_server() -> Finding:
    if not settings.EMAIL_URL:
        return ok(_("None is set up, so only an operator can reset a forgotten password."))
    try:
        with mail.get_connection(timeout=visits.CONNECT_SECONDS):
            pass
    except (OSError, UnicodeError) as error:
        text = _("The mail server does not let the site in (%(cause)s). Check EMAIL_URL.")
        return wrong(text, cause=cause_of(error))
    if parseaddr(settings.DEFAULT_FROM_EMAIL)[1].endswith("@localhost"):
        return warning(_("Most mail servers refuse the default sender. Set UNO_EMAIL_FROM to your address."))
    return ok(_("The mail server lets the site in."))


def push() -> Finding:
    """By how the site's own messages went, since the push services are none of the operator's choosing."""
    if failing := health.failing_services():
        text = _(
            "Every message of the last day failed at %(services)s. "
            "Check that this machine can reach port 443 there, and that its time is right."
        )
        # One person's broken subscription is no fault of the site's.
        judge = wrong if 2 * sum(each.devices for each in failing) >= health.devices() else warning
        return judge(text, services=", ".join(f"{each.host} ({each.trouble})" for each in failing))
    if not visits.is_secure():
        return warning(_("Browsers offer them only over HTTPS."))
    return ok(_("None is failing. Devices that have them on: %(count)s."), count=health.devices())
