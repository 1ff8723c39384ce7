"""Encrypts notifications and posts them, side by side, so that a slow service holds up no other."""

import asyncio
import json
import ssl
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from math import ceil

import aiohttp
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe
from py_vapid import Vapid
from pywebpush import WebPusher

from accounts.notification_models import Notification
from accounts.notifications import keys
from accounts.notifications.replies import TIMEOUT_SECONDS, Reply
from core import clock

# The replies that come within this long share one commit.
GATHER_SECONDS = 0.1
# Encrypting them all in one go would keep the interpreter from the moves.
SPACING_SECONDS = 0.02
# Apple refuses a signature that lasts over a day, by its own clock.
SIGNED_FOR = timedelta(hours=12)
LONGEST_RETRY_SECONDS = 24 * 3600


def post_all(notifications: list[Notification], title: str) -> Iterator[list[Reply]]:
    """Yields replies as they come. Its loop stands still meanwhile, so the caller may use the database."""
    with asyncio.Runner() as runner:
        waiting = {
            runner.get_loop().create_task(_post(each, title, number * SPACING_SECONDS))
            for number, each in enumerate(notifications)
        }
        while waiting:
            done, waiting = runner.run(asyncio.wait(waiting, timeout=GATHER_SECONDS))
            if done:
                yield [each.result() for each in done]


@cache
def trust() -> ssl.SSLContext:
    return ssl.create_default_context()


async def _post(notification: Notification, title: str, after_seconds: float) -> Reply:
    """Pywebpush's own request would follow a redirect, and read a reply of any length."""
    await asyncio.sleep(after_seconds)
    timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
    try:
        url, headers = notification.device.endpoint, _headers(notification)
        body = _encrypted(notification, title)
        async with (
            aiohttp.ClientSession(timeout=timeout, trust_env=True) as session,
            session.post(url, data=body, headers=headers, allow_redirects=False, ssl=trust()) as response,
        ):
            return Reply(notification, response.status, _wait(response.headers.get("Retry-After", "")))
    except (aiohttp.ClientError, OSError, ValueError) as error:
        return Reply(notification, bad_certificate=isinstance(error, aiohttp.ClientSSLError))


def _encrypted(notification: Notification, title: str) -> bytes:
    device = notification.device
    message = {
        "id": notification.pk,
        "title": title,
        "body": notification.text,
        "url": notification.url,
        "tag": notification.tag,
        "lang": device.language,
    }
    pusher = WebPusher({"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}})
    return bytes(pusher.encode(json.dumps(message, ensure_ascii=False).encode())["body"])


def _headers(notification: Notification) -> dict[str, str]:
    now, device = clock.now(), notification.device
    claims = {
        "aud": f"https://{device.service.removesuffix(':443')}",
        "sub": f"https://{device.site}",
        "exp": int((now + SIGNED_FOR).timestamp()),
    }
    return {
        # Its strict check of `sub` refuses a host without a dot.
        **Vapid(keys.private(), conf={"no-strict": True}).sign(claims),
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(0, ceil((notification.expires_at - now).total_seconds()))),
        # The service can read this one. Apple takes only what is whole base64, as 32 hex digits are.
        "Topic": salted_hmac("topic", f"{device.pk} {notification.tag}").hexdigest()[:32],
        # A phone that dozes would hold anything less until the game was over.
        "Urgency": "high",
    }


def _wait(retry_after: str) -> timedelta:
    """It is a number of seconds, or a date."""
    if retry_after.isdecimal():
        seconds = float(retry_after)
    else:
        seconds = (parse_http_date_safe(retry_after) or 0) - clock.now().timestamp()
    return timedelta(seconds=min(max(seconds, 0), LONGEST_RETRY_SECONDS))
