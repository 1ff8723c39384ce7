"""From the name to the site: DNS, the certificate, and who answers."""

import ssl
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from ipaddress import ip_address
from typing import NamedTuple

from django.core.signing import Signer
from django.urls import reverse
from django.utils.translation import gettext as _

from config.doctor import visits
from config.doctor.findings import Finding, cause_of, ok, warning, wrong
from config.doctor.visits import Answer, Door
from config.operating import echo
from core import clock

# Caddy and certbot renew a certificate when a third of its life is left.
OVERDUE_SHARE, OVERDUE_SECONDS = 1 / 6, 14 * 86400
MOST_ADDRESSES = 8


class Knock(NamedTuple):
    """Asking one address for /healthz gave an error, or an answer, which has an echo if it is this site's."""

    door: Door
    error: Exception | None = None
    answer: Answer | None = None
    seen: echo.Echo | None = None

    @property
    def was_heard(self) -> bool:
        return bool(self.answer) or isinstance(self.error, ssl.SSLError | visits.NoAnswer)


def try_each_address(signer: Signer) -> list[Knock]:
    """The one that got furthest comes first. A browser may take any."""
    path = reverse("healthz", query={echo.PARAMETER: echo.question(signer)})

    def knock(door: Door) -> Knock:
        try:
            answer = door.get(path)
        except OSError as error:
            return Knock(door, error)
        return Knock(door, None, answer, echo.read(signer, answer.headers.get(echo.HEADER, "")))

    with ThreadPoolExecutor(MOST_ADDRESSES) as threads:
        knocks = threads.map(knock, map(Door, visits.addresses()[:MOST_ADDRESSES]))
    return sorted(knocks, key=lambda each: (not each.seen, not each.answer, not each.was_heard))


def no_such_name(error: Exception) -> Finding:
    text = _("%(name)s cannot be looked up (%(cause)s). Give it a DNS record with this server’s address.")
    return wrong(text, name=visits.host(), cause=cause_of(error))


def name(best: Knock, *others: Knock) -> Finding:
    facts = {"name": visits.host(), "address": best.door.address}
    if best.error and not best.was_heard:
        text = _(
            "%(name)s leads to %(address)s, where port %(port)s does not answer (%(cause)s). "
            "Check the DNS record, the firewall, and that the proxy or tunnel is running."
        )
        return wrong(text, port=visits.port(), cause=cause_of(best.error), **facts)
    if strays := [each for each in others if best.seen and not each.seen]:
        text = _(
            "%(name)s also leads to %(address)s, where this site does not answer. Check that DNS record."
        )
        # A browser passes over an address that is silent, but not one that answers wrongly.
        judge = wrong if strays[0].was_heard else warning
        return judge(text, name=visits.host(), address=strays[0].door.address)
    if ip_address(best.door.address).is_loopback:
        text = _("Here %(name)s means this computer itself, so try it from a phone on mobile data too.")
        return warning(text, **facts)
    return ok(_("%(name)s leads to %(address)s."), **facts)


def certificate(best: Knock) -> Finding | None:
    if isinstance(best.error, visits.NoAnswer) or not best.was_heard:
        return None
    if best.error:
        text = _(
            "Browsers will refuse it (%(cause)s). Check that the name leads to this server, "
            "that ports 80 and 443 are open, and the proxy’s log."
        )
        return wrong(text, cause=getattr(best.error, "verify_message", "") or cause_of(best.error))
    if not (best.answer and best.answer.certificate):
        return warning(_("There is none, so passwords travel unprotected. Put the site behind HTTPS."))
    start, end = (ssl.cert_time_to_seconds(best.answer.certificate[key]) for key in ("notBefore", "notAfter"))
    date = datetime.fromtimestamp(end, UTC).date().isoformat()
    if end - clock.now().timestamp() < min(OVERDUE_SECONDS, (end - start) * OVERDUE_SHARE):
        return warning(_("It ends on %(date)s, and has not been renewed. Read the proxy’s log."), date=date)
    return ok(_("It is good until %(date)s."), date=date)


def not_this_site(best: Knock) -> Finding | None:
    if isinstance(best.error, visits.NoAnswer):
        text = _("A connection is made, but no answer comes (%(cause)s). Restart the site and the proxy.")
        return wrong(text, cause=cause_of(best.error))
    if not (answer := best.answer):
        return None
    if answer.status >= 500:
        text = _(
            "The proxy answers %(status)s, since it cannot reach the site. "
            "Start the site, and check the port that the proxy uses."
        )
    elif answer.status in (400, 404):
        # As this site answers to a name or a path that it was not started with.
        text = _(
            "The address is refused (%(status)s). If UNO_PUBLIC_URL is new, restart the site with it. "
            "Or else check that the name leads to this server, and that the proxy passes on the Host header."
        )
    else:
        text = _(
            "Something other than this site answers (%(status)s). Check that the name leads to this server, "
            "and that the proxy passes on the Host header and the whole address."
        )
    return wrong(text, status=answer.status)
