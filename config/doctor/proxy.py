"""Whether the proxy or tunnel passes on all that the site needs."""

from ipaddress import ip_address

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from websockets.exceptions import ConnectionClosed, WebSocketException

from config.doctor import visits
from config.doctor.findings import Finding, cause_of, ok, warning, wrong
from config.doctor.visits import FALSE_ADDRESS, Answer, Door
from config.operating import health
from config.operating.echo import Echo
from config.traffic import proxies
from core.sockets import TRY_AGAIN


def pages(door: Door, health_check: Answer, seen: Echo) -> Finding:
    if seen.host != visits.authority():
        text = _("The proxy changes the Host header to %(host)s. Have it pass that on, with its port.")
        return wrong(text, host=seen.host)
    if visits.is_secure() and seen.scheme != "https":
        text = _(
            "The site is not told that HTTPS was used, so every page redirects to itself. "
            "The proxy must set X-Forwarded-Proto, and be in UNO_TRUSTED_PROXIES."
        )
        return wrong(text)
    if health_check.status != 200 and (trouble := health_check.text.strip()) != health.NO_CLOCK:
        return wrong(_("The site says: %(cause)s. Read its log."), cause=trouble)
    for path in (reverse("account_login"), f"{settings.STATIC_URL}js/site.js"):
        try:
            answer = door.get(path)
        except OSError as error:
            cause = cause_of(error)
        else:
            if answer.status == 200:
                continue
            if "Retry-After" in answer.headers:
                return _busy()
            cause = str(answer.status)
        text = _("%(path)s does not load (%(cause)s). Read the site’s log and the proxy’s.")
        return wrong(text, path=path, cause=cause)
    return ok(_("This site answers, and its pages load."))


def sockets(door: Door) -> Finding:
    """A visitor's socket is opened before it is asked to log in, and that is all that this needs."""
    try:
        message = door.first_message(f"{settings.UNO_SUB_PATH}/ws/site/?format=json")
    except (OSError, WebSocketException, ValueError) as error:
        if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == TRY_AGAIN:
            return _busy()
        text = _(
            "WebSockets do not get through (%(cause)s), so nobody can play. Have the proxy pass them on."
        )
        return wrong(text, cause=cause_of(error))
    if '"reason": "not_logged_in"' not in message:
        return wrong(
            _("The proxy changes a WebSocket’s Host, Origin or query. Have it pass them on as they are.")
        )
    return ok(_("WebSockets get through."))


def client(seen: Echo) -> Finding:
    """The doctor has claimed a false address. Whatever else the header holds was added on the way."""
    hops = [hop for each in seen.forwarded_for.split(",") if (hop := proxies.address_in(each.strip()))]
    added, taken = [hop for hop in hops if str(hop) != FALSE_ADDRESS], proxies.address_in(seen.client)
    assert taken
    # On a trusted machine the doctor is believed as a proxy would be, and that is no fault.
    is_believed = taken == ip_address(FALSE_ADDRESS)
    if is_believed and (not added or proxies.is_trusted(taken)):
        text = _(
            "Visitors can claim any address, and so dodge the limits. "
            "The proxy must set X-Forwarded-For, and UNO_TRUSTED_PROXIES must name only proxies."
        )
        return wrong(text)
    if not hops or (added and not is_believed and taken != added[0]):
        text = _(
            "Everyone seems to come from %(address)s, so they share one person’s limits. "
            "The proxy must set X-Forwarded-For, and UNO_TRUSTED_PROXIES must hold that address."
        )
        return wrong(text, address=taken)
    return ok(_("The site saw this check come from %(address)s."), address=added[0] if added else taken)


def _busy() -> Finding:
    return warning(_("The site is so busy that newcomers are asked to wait."))
