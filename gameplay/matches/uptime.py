"""Whether the site has been up, judged from two pulses: the clock task's and any web process's.

The pulses live in the cache. The embedded server's dies with it, so a restart is an outage too.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Literal, NamedTuple

from django.core.cache import cache
from redis import RedisError

from core import clock, memory
from core.database import DATABASE_TROUBLE

Part = Literal["clock", "web"]

SILENCE_MS = 5000
WEB_PULSE_SECONDS = 0.25
# Web silence that is no outage yet, but may become one: time-outs wait to see.
DOUBT_MS = 750
# More than the system clock drifts or the machines of one site disagree.
JUMP_MS = 2000


class Pulse(NamedTuple):
    at: int
    since: int
    after_jump: bool


class Uptime(NamedTuple):
    clock_running: bool = False
    web_running: bool = False
    web_in_doubt: bool = True
    since: int = 0  # when the last outage ended
    after_jump: bool = False  # that outage was only a change of the system clock

    @property
    def down(self) -> bool:
        return not (self.clock_running and self.web_running)


_clock_offsets: dict[Part, float] = memory.hold({})
_own_beats: dict[Part, Pulse] = memory.hold({})


def pulse(part: Part) -> None:
    now = clock.now_ms()
    offset = _offset(now)
    jumped = abs(offset - _clock_offsets.get(part, offset)) > JUMP_MS
    last: Pulse | None = cache.get(_key(part))
    unbroken = last is not None and not jumped and abs(now - last.at) <= SILENCE_MS
    beat = last._replace(at=now) if last and unbroken else Pulse(now, now, jumped)
    cache.set(_key(part), beat, timeout=None)
    _clock_offsets[part], _own_beats[part] = offset, beat


def web_is_up_since() -> int:
    """As far as this process knows."""
    return _own_beats["web"].since if "web" in _own_beats else 0


@contextmanager
def minding_the_database() -> Iterator[None]:
    """While it fails nobody can move, so that is an outage however short: until the clock's next pulse."""
    try:
        yield
    except DATABASE_TROUBLE:
        # Without Redis the site counts as down anyway.
        with suppress(RedisError):
            cache.delete(_key("clock"))
        raise


def was_unsettled(within: timedelta) -> bool:
    """Whether the site was down, or its clock was changed, so lately that a silence proves nothing."""
    now, site = clock.now_ms(), current()
    unnoticed = any(abs(_offset(now) - earlier) > JUMP_MS for earlier in list(_clock_offsets.values()))
    return unnoticed or site.down or timedelta(milliseconds=now - site.since) < within


def current() -> Uptime:
    now = clock.now_ms()
    try:
        pulses: dict[str, Pulse] = cache.get_many([_key("clock"), _key("web")])
    except RedisError:
        return Uptime()

    def heard(part: Part, within: int) -> bool:
        return _key(part) in pulses and -JUMP_MS <= now - pulses[_key(part)].at <= within

    latest = max(pulses.values(), key=lambda each: each.since, default=Pulse(0, 0, False))
    return Uptime(
        clock_running=heard("clock", SILENCE_MS),
        web_running=heard("web", SILENCE_MS),
        web_in_doubt=not heard("web", DOUBT_MS),
        since=latest.since,
        after_jump=latest.after_jump,
    )


def _offset(now: int) -> float:
    """It stays the same until someone changes the system clock."""
    return now - clock.steady() * 1000


def _key(part: Part) -> str:
    return f"pulse:{part}"
