"""Seeded bad input, and the cap on memory and time that it is fed under."""

import json
import os
import resource
import signal
from contextlib import contextmanager
from copy import deepcopy

import psutil
import pytest

from tests.gameplay.verify.records import places

# CI runs one round. More, for a longer search: FUZZ_ROUNDS=20 scripts/test tests/guards -k fuzz
SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "1")))
EXTRA_MEMORY = 512 * 2**20
CPU_SECONDS = 60

NUL_COOKIE = 'sessionid="12345678\\000"'
TEXTS = [
    *(
        "",
        " ",
        "\0",
        "1\0",
        "\r\nSet-Cookie: a=b",
        "\ud800",
        "\u202e",
        "\ufeff",
        "%",
        "%s%n",
        "{0}{{x}}",
        "\\",
    ),
    *(
        "-1",
        "0",
        "1",
        "1.5",
        "1e999",
        "nan",
        "²",
        "٣",
        "0x1f",
        str(2**31),
        str(2**63),
        str(-(2**64)),
        "9" * 4400,
    ),
    *("'\"<b>", "' OR 1=1 --", "../..", "//elsewhere.example", "http://[", "a@" + "b." * 200, "x" * 3000),
    *(
        "0000-00-00",
        "0001-01-01",
        "9999-12-31",
        "민아",
        "ǆ" * 30,
        "ﷺ" * 30,
        "🃏",
        "e" + "\u0301" * 200,
        "true",
    ),
]
VALUES = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2**31,
    2**63,
    -(10**30),
    10**4000,
    0.5,
    1e308,
    float("nan"),
    float("inf"),
]
SHAPES = [[], {}, [[]], [None], {"do": {}}, [0] * 500, [[[[[[0]]]]]]]


def text(rng):
    if rng.random() < 0.8:
        return rng.choice(TEXTS)
    return "".join(
        chr(rng.randrange(rng.choice((0x80, 0x3000, 0x110000)))) for _ in range(rng.randint(1, 12))
    )


def value(rng):
    return rng.choice((text(rng), rng.choice(VALUES), deepcopy(rng.choice(SHAPES))))


def spoiled(rng, good):
    """A copy of a JSON value with one or two of its parts dropped, replaced by junk, or by another part."""
    bad = json.loads(json.dumps(good))
    for _ in range(rng.randint(1, 2)):
        if parts := list(places(bad)):
            (*path, last), _part = rng.choice(parts)
            holder = bad
            for key in path:
                holder = holder[key]
            if rng.random() < 0.15:
                del holder[last]
            else:
                holder[last] = value(rng) if rng.random() < 0.7 else deepcopy(rng.choice(parts)[1])
    return bad


def garbled(rng, data):
    """Bytes cut short, or with some overwritten or put in."""
    at = rng.randrange(len(data) + 1)
    noise = rng.choice((rng.randbytes(3), b"[" * 2000, b'{"a":' * 700, b"9" * 5000, b"\\ud800", b'"', b"\0"))
    return rng.choice((data[:at], data[:at] + noise + data[at:], data[:at] + noise + data[at + len(noise) :]))


@contextmanager
def capped(*, cpu_seconds=CPU_SECONDS):
    """Input that makes a parser run away fails the test, and leaves the machine alone."""
    used = psutil.Process().memory_info()
    limit = resource.getrlimit(resource.RLIMIT_DATA)
    handler = signal.signal(signal.SIGPROF, lambda *_: pytest.fail("over the cap on time"))
    resource.setrlimit(resource.RLIMIT_DATA, (getattr(used, "data", used.vms) + EXTRA_MEMORY, limit[1]))
    # Processor time, so that a busy machine fails nothing.
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_DATA, limit)
        signal.signal(signal.SIGPROF, handler)
