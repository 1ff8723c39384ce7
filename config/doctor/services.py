"""Mail and push."""

from email.utils import parseaddr

from django.conf import settings
from django.core import mail
from django.utils.translation import gettext as _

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
    if not visits.is_secure():
        return warning(_("Browsers offer them only over HTTPS."))
    return ok(_("Browsers offer them only over HTTPS."))
